// Package memberjoin declares etcd_member_join.
package memberjoin

import (
	"context"

	"etcdops/internal/cluster"
	"etcdops/internal/module"
	"etcdops/internal/ops/join"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_member_join.
var Module = module.Definition{
	Name:    "etcd_member_join",
	Summary: "Make the etcd that is installed on this host a member of a running cluster",
	Description: []string{
		"One host's turn in the role of the same name. It checks the certificates, the peer port and the way to each peer; adds a learner; writes the join settings; sets stale data aside; starts etcd; and promotes it.",
		"A learner that does not catch up is removed again, and the message quotes etcd's log. The endpoints must be those of the other members.",
	},
	Examples: `
- name: Join this host
  etcdops.etcd.etcd_member_join:
    endpoints: https://10.20.0.1:2379
    options: "{{ certificates }}"
  throttle: 1
`,
	Result: join.Outcome{},
	Declare: func(s *option.Set) module.Run {
		var request join.Request
		var connection cluster.Options
		s.String(&request.Name, "name", "The member's name. Without it, the one in etcd's configuration, else the host name.")
		s.List(&request.PeerURLs, "peer_urls", "Its peer URLs. Without it, those in etcd's configuration.")
		s.List(&request.Addresses, "addresses", "This host's addresses. If the configured peer URL has none of them, it is moved to the first.")
		s.PositiveDuration(&request.Wait, "wait", "How long the learner may take to catch up.").Default("10m")
		s.Bool(&request.PreflightOnly, "preflight_only", "Only check this host, as is wise before the member that it replaces is removed.")
		s.Bool(&request.Force, "force", "Go on although members are out of this host's reach as a client, or its etcd serves another cluster.")
		request.Declare(s)
		connection.Declare(s, "15s")
		return func(ctx context.Context, t *task.Task) (any, error) {
			return cluster.With(connection, func(c *cluster.Cluster) (any, error) { return request.Run(ctx, t, c) })
		}
	},
}
