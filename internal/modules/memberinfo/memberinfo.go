// Package memberinfo declares etcd_member_info.
package memberinfo

import (
	"context"
	"errors"

	"etcdops/internal/cluster"
	"etcdops/internal/member"
	"etcdops/internal/module"
	"etcdops/internal/ops/membership"
	"etcdops/internal/option"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// Module is etcd_member_info.
var Module = module.Definition{
	Name:    "etcd_member_info",
	Summary: "List an etcd cluster's members, or find one by its exact address",
	Description: []string{
		"Reads the member list with quorum. Without quorum it waits for timeout, and then gives one member's view with a warning.",
		"A host must equal the host of a peer URL: 10.20.0.2 never matches 10.20.0.21. Several selectors must agree.",
	},
	Examples: `
- name: Find this host's member
  etcdops.etcd.etcd_member_info:
    host: "{{ ip }}"
  register: found

- name: List the members of a cluster that needs a client certificate
  etcdops.etcd.etcd_member_info:
    endpoints: [https://10.20.0.1:2379, https://10.20.0.2:2379]
    ca_cert: /etc/ssl/etcd/ssl/ca.pem
    client_cert: /etc/ssl/etcd/ssl/admin-node1.pem
    client_key: /etc/ssl/etcd/ssl/admin-node1-key.pem
`,
	Result: lookup{},
	Declare: func(s *option.Set) module.Run {
		var target membership.Target
		var connection cluster.Options
		target.Declare(s)
		connection.Declare(s, "15s")
		return func(ctx context.Context, t *task.Task) (any, error) {
			if err := target.Validate(); err != nil {
				return nil, err
			}
			all, err := cluster.With(connection, func(c *cluster.Cluster) (*listing, error) { return list(ctx, t, c) })
			if err != nil || !target.IsSet() {
				return all, err
			}
			return find(t, *all, &target)
		}
	},
}

type listing struct {
	ClusterID  member.ID          `json:"cluster_id" doc:"The cluster's ID, in hexadecimal."`
	Members    member.List        `json:"members" doc:"Every member, in the order of their IDs."`
	HasQuorum  bool               `json:"has_quorum" doc:"Whether a majority confirmed the list."`
	Connection cluster.Connection `json:"connection" doc:"How the cluster was reached."`
}

func (l listing) Table() [][]string { return l.Members.Table() }

type lookup struct {
	listing
	Found  bool           `json:"found" doc:"With a selector: whether a member matches."`
	Member *member.Member `json:"member" doc:"With a selector: that member, or null."`
}

func (l lookup) Table() [][]string {
	if l.Member == nil {
		return l.Members.Table()
	}
	return member.List{*l.Member}.Table()
}

func list(ctx context.Context, t *task.Task, c *cluster.Cluster) (*listing, error) {
	view, err := c.Read(ctx)
	if errors.Is(err, cluster.ErrNoQuorum) && ctx.Err() == nil {
		t.Warn("The cluster has no quorum. This is the view of %s alone, and it may be out of date.", view.Via.Endpoint)
	} else if err != nil {
		return nil, err
	}
	t.Say("Cluster %s has %s.", view.ClusterID, units.Count(len(view.Members), "member"))
	return &listing{view.ClusterID, view.Members, view.HasQuorum, c.Connection}, nil
}

func find(t *task.Task, all listing, target *membership.Target) (any, error) {
	found, err := target.Find(all.Members)
	switch {
	case err != nil:
		return all, err
	case found != nil:
		t.Say("Found member %s.", found)
	default:
		t.Say("No member matches %s.", target)
		if doubt := target.ProvesAbsence(all.Members); doubt != nil {
			t.Warn("%v.", doubt)
		}
	}
	return lookup{all, found != nil, found}, nil
}
