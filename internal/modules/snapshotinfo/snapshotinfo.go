// Package snapshotinfo declares etcd_snapshot_info.
package snapshotinfo

import (
	"context"
	"time"

	"etcdops/internal/module"
	"etcdops/internal/ops/inspect"
	"etcdops/internal/option"
	"etcdops/internal/store"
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
		var where store.Options
		var timeout time.Duration
		request.Query.Declare(s, "Without it, every series.")
		s.Bool(&request.Verify, "verify", "Read every snapshot, unpack it, and check its checksum.")
		s.PositiveDuration(&request.MaxAge, "max_age", "Fail if any of the stores has no good snapshot this fresh.")
		where.Declare(s)
		store.DeclareTimeout(s, &timeout)
		return func(ctx context.Context, t *task.Task) (any, error) {
			stores, err := where.Open(t, timeout)
			if err != nil {
				return nil, err
			}
			return request.Run(ctx, t, stores)
		}
	},
}
