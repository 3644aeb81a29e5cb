// Package memberstate declares etcd_member.
package memberstate

import (
	"cmp"
	"context"
	"errors"
	"time"

	"etcdops/internal/cluster"
	"etcdops/internal/module"
	"etcdops/internal/ops/membership"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_member.
var Module = module.Definition{
	Name:    "etcd_member",
	Summary: "Remove, add or promote exactly one etcd member, without costing the cluster its quorum",
	Description: []string{
		"A removal is refused if the healthy voters that remain would not be a quorum, and always for the last voter. A leader hands over first, and the request goes through a survivor.",
		"A member counts as already gone only by a list that was read with quorum.",
		"present adds a learner, unless a member has its peer URLs. promoted waits until the learner runs and has caught up, and then makes it a voter. Both can be run again after an interruption.",
	},
	Examples: `
- name: Remove the member at 10.20.0.2, and not the one at 10.20.0.21
  etcdops.etcd.etcd_member:
    host: 10.20.0.2
    state: absent

- name: Add a learner, and learn the initial_cluster to start it with
  etcdops.etcd.etcd_member:
    name: node4
    peer_urls: https://10.20.0.4:2380
    state: present
  register: added

- name: Give it a vote once it has caught up
  etcdops.etcd.etcd_member:
    host: 10.20.0.4
    state: promoted
    wait: 10m
`,
	Result: membership.Outcome{},
	Declare: func(s *option.Set) module.Run {
		var o options
		o.declare(s)
		return o.run
	},
}

type options struct {
	state      string
	target     membership.Target
	removal    membership.Removal
	addition   membership.Addition
	peerURLs   []string
	wait       time.Duration
	force      bool
	connection cluster.Options
}

func (o *options) declare(s *option.Set) {
	s.String(&o.state, "state", "What the member is to be.").OneOf("absent", "present", "promoted").Required()
	o.target.Declare(s)
	s.List(&o.peerURLs, "peer_urls", "For present, with name: the new member's peer URLs.")
	s.Bool(&o.addition.UpdatePeerURLs, "update_peer_urls", "For present: if the name is found at other URLs, change them. Quorum must hold without that member.")
	s.PositiveDuration(&o.wait, "wait", "For promoted: how long the learner may take to catch up. Without it, timeout.")
	s.List(&o.removal.AlsoLeaving, "also_leaving", "For absent: hosts of inventory that the same run removes. Quorum must hold without them too, and they are not handed the leadership.")
	s.Bool(&o.removal.OnlyIfUnhealthy, "only_if_unhealthy", "For absent: leave a healthy member alone, unless id names it.")
	s.Bool(&o.force, "force", "Go on although members are not seen to be healthy from this host. etcd's own checks still apply.")
	o.connection.Declare(s, "15s")
}

func (o *options) run(ctx context.Context, t *task.Task) (any, error) {
	err := o.target.Validate()
	switch {
	case err != nil:
	case o.state == "present":
		o.addition.Candidate, err = o.target.Candidate(o.peerURLs)
	case len(o.peerURLs) > 0:
		err = errors.New("peer_urls is for state present: select a member with peer_url")
	case !o.target.IsSet():
		err = errors.New("no member is named: give host, peer_url, name or id")
	}
	if err != nil {
		return nil, err
	}
	o.removal.Target, o.removal.Force, o.addition.Force = &o.target, o.force, o.force
	return cluster.With(o.connection, func(c *cluster.Cluster) (any, error) {
		switch o.state {
		case "present":
			return o.addition.Run(ctx, t, c)
		case "promoted":
			return membership.Promotion{Target: &o.target, Wait: cmp.Or(o.wait, c.Timeout()), Force: o.force}.Run(ctx, t, c)
		}
		return o.removal.Run(ctx, t, c)
	})
}
