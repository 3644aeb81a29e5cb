// Package memberstate declares etcd_member.
package memberstate

import (
	"context"
	"errors"

	"etcdops/internal/cluster"
	"etcdops/internal/module"
	"etcdops/internal/ops/membership"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_member.
var Module = module.Definition{
	Name:    "etcd_member",
	Summary: "Remove exactly one member from an etcd cluster, without costing it quorum",
	Description: []string{
		"A removal is refused if the healthy voters that remain would not be a quorum, and always for the last voter. A leader hands over first, and the request goes through a survivor.",
		"A member counts as already gone only by a list that was read with quorum.",
	},
	Examples: `
- name: Remove the member at 10.20.0.2, and not the one at 10.20.0.21
  etcdops.etcd.etcd_member:
    host: 10.20.0.2
    state: absent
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
	connection cluster.Options
}

func (o *options) declare(s *option.Set) {
	s.String(&o.state, "state", "What the member is to be.").OneOf("absent").Required()
	o.target.Declare(s)
	s.List(&o.removal.AlsoLeaving, "also_leaving", "Hosts of inventory that the same run removes. Quorum must hold without them too, and they are not handed the leadership.")
	s.Bool(&o.removal.Force, "force", "Remove even if too few of the remaining voters are seen to be healthy. etcd's own check still applies.")
	o.connection.Declare(s, "15s")
	o.removal.Target = &o.target
}

func (o *options) run(ctx context.Context, t *task.Task) (any, error) {
	if err := o.target.Validate(); err != nil {
		return nil, err
	}
	if !o.target.IsSet() {
		return nil, errors.New("no member is named: give host, peer_url, name or id")
	}
	c, err := cluster.Open(o.connection)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	return o.removal.Run(ctx, t, c)
}
