// Package restoredrill declares etcd_restore_drill.
package restoredrill

import (
	"context"

	"etcdops/internal/module"
	"etcdops/internal/ops/drill"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_restore_drill.
var Module = module.Definition{
	Name:    "etcd_restore_drill",
	Summary: "Prove that an etcd snapshot restores",
	Description: []string{
		"Restores into a scratch folder, boots an etcd on it inside this process, counts the keys, checks the expectations, and removes everything. That etcd has no peers and opens no port.",
		"It needs no cluster and changes nothing, so it also runs in check mode, where it writes no metrics.",
	},
	Examples: `
- name: Drill the newest snapshot
  etcdops.etcd.etcd_restore_drill:
    src: latest
    dir: /var/backups/etcdops
    expect_keys: 500
    expect_prefixes: [/registry/secrets/]
`,
	Result: drill.Outcome{},
	Declare: func(s *option.Set) module.Run {
		var request drill.Request
		request.Declare(s)
		return func(ctx context.Context, t *task.Task) (any, error) { return request.Run(ctx, t) }
	},
}
