// Package restoreinfo declares etcd_restore_info.
package restoreinfo

import (
	"context"

	"etcdops/internal/module"
	"etcdops/internal/ops/restore"
	"etcdops/internal/option"
	"etcdops/internal/recovery"
	"etcdops/internal/task"
)

// Module is etcd_restore_info.
var Module = module.Definition{
	Name:    "etcd_restore_info",
	Summary: "Check that this host's etcd could be restored from a snapshot",
	Description: []string{
		"The role etcd_restore runs it before anything is stopped. It verifies the snapshot, the free space and etcd's version, and compares the snapshot with the data that the host has.",
		"It unpacks into a scratch folder beside the data, in check mode too, and removes that. Without src it reports only on the host.",
	},
	Examples: `
- name: See what a restore would lose
  etcdops.etcd.etcd_restore_info:
    src: latest
    dir: /var/backups/etcdops
`,
	Result: recovery.Findings{},
	Declare: func(s *option.Set) module.Run {
		var request restore.Preflight
		request.Source.Declare(s)
		s.Bool(&request.MissingOK, "missing_ok", "Report a snapshot that is not there as not found, instead of failing.")
		s.Path(&request.ExportTo, "export_to", "Instead of checking, copy the snapshot to this new file; without src, save this member's own data there.")
		return func(ctx context.Context, t *task.Task) (any, error) { return request.Run(ctx, t) }
	},
}
