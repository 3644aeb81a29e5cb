// Package etcdreset declares etcd_reset.
package etcdreset

import (
	"context"

	"etcdops/internal/module"
	"etcdops/internal/ops/reset"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_reset.
var Module = module.Definition{
	Name:    "etcd_reset",
	Summary: "Stop this host's etcd and delete its data, wherever that was moved",
	Description: []string{
		"One host's part in the role of the same name. It stops and disables etcd, and removes its data and WAL with the links and mounts that moves left. The configuration and the certificates stay.",
		"It refuses a host that is still a member of a cluster that answers, with or without quorum, unless every member is being reset.",
	},
	Examples: `
- name: Wipe a host that has been removed from its cluster
  etcdops.etcd.etcd_reset:
    endpoints: https://10.20.0.1:2379
    options: "{{ certificates }}"
`,
	Result: reset.Outcome{},
	Declare: func(s *option.Set) module.Run {
		var request reset.Request
		request.Declare(s)
		s.Path(&request.DataDir, "data_dir", "The data directory, for a host where no configuration of etcd is left.").Default("/var/lib/etcd")
		s.Path(&request.SnapshotDir, "snapshot_dir", "Also delete this project's snapshots in this folder. Without it, snapshots stay.")
		s.Lists(&request.Inventory, "inventory", "Every etcd host's name, with the list of its addresses.")
		s.String(&request.Host, "inventory_host", "This host's name in inventory.")
		s.List(&request.AlsoResetting, "also_resetting", "The hosts of inventory that the same run resets.")
		s.Bool(&request.Force, "force", "Do not check whether the host is still a member.")
		request.Connection.Declare(s, "15s")
		return func(ctx context.Context, t *task.Task) (any, error) { return request.Run(ctx, t) }
	},
}
