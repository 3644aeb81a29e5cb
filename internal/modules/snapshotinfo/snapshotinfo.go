// Package snapshotinfo declares etcd_snapshot_info.
package snapshotinfo

import (
	"context"

	"etcdops/internal/module"
	"etcdops/internal/ops/inspect"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_snapshot_info.
var Module = module.Definition{
	Name:    "etcd_snapshot_info",
	Summary: "List and verify the etcd snapshots in a folder and on S3",
	Description: []string{
		"Reads this project's snapshots and those of k3s, RKE2, kubespray, OpenShift and cron scripts, and changes nothing.",
		"A damaged snapshot is a warning, and is never the latest. Add max_age to fail when a store has no good one that is recent.",
	},
	Examples: `
- name: Require a good snapshot from the last two hours, in both stores
  etcdops.etcd.etcd_snapshot_info:
    dir: /var/backups/etcdops
    s3_bucket: backups
    s3_folder: etcd
    verify: true
    max_age: 2h
`,
	Result: inspect.Report{},
	Declare: func(s *option.Set) module.Run {
		var request inspect.Request
		request.Query.Declare(s, "Without it, every series.")
		s.Bool(&request.Verify, "verify", "Read every snapshot, unpack it, and check its checksum.")
		s.PositiveDuration(&request.MaxAge, "max_age", "Fail if any of the stores has no good snapshot this fresh.")
		request.Stores.Declare(s)
		request.Stores.DeclareTimeout(s)
		return func(ctx context.Context, t *task.Task) (any, error) { return request.Run(ctx, t) }
	},
}
