// Package datadirmove declares etcd_data_dir_move.
package datadirmove

import (
	"context"

	"etcdops/internal/module"
	"etcdops/internal/ops/migrate"
	"etcdops/internal/ops/relocate"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_data_dir_move.
var Module = module.Definition{
	Name:    "etcd_data_dir_move",
	Summary: "Move the data directory of this host's live etcd member",
	Description: []string{
		"One member's turn in the role of the same name. It checks that the others hold quorum, hands over the leadership, stops etcd, moves the data as etcd_data_dir does, and starts etcd.",
		"If the member does not come back healthy with the same ID, it is put back as it was. Run it on one host at a time.",
	},
	Examples: `
- name: Move this member to a faster disk
  etcdops.etcd.etcd_data_dir_move:
    path: /mnt/fast/etcd
    require_mount: true
  throttle: 1
`,
	Result: migrate.Outcome{},
	Declare: func(s *option.Set) module.Run {
		var request migrate.Request
		var link string
		s.Path(&request.Path, "path", "The destination.").Required()
		s.Path(&request.InventoryDir, "inventory_data_dir", "The data directory that the installer writes into etcd's configuration. The configuration is rewritten only if this is path.")
		s.String(&link, "link", "What to leave at the old path. auto is none if the configuration is rewritten, and bind otherwise.").OneOf("auto", "none", "symlink", "bind").Default("auto")
		s.Bool(&request.RequireMount, "require_mount", "Fail if path is on the root file system, as it is when its disk is not mounted.")
		s.PositiveDuration(&request.Wait, "wait", "How long the member may take to be healthy again.").Default("5m")
		request.Declare(s)
		request.Connection.Declare(s, "15s")
		return func(ctx context.Context, t *task.Task) (any, error) {
			request.Link = relocate.Link(link)
			return request.Run(ctx, t)
		}
	},
}
