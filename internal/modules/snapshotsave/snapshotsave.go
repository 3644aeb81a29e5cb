// Package snapshotsave declares etcd_snapshot.
package snapshotsave

import (
	"context"
	"runtime/debug"

	"etcdops/internal/module"
	"etcdops/internal/ops/save"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// memoryGoal keeps the garbage collector from doubling a heap that is nearly all fixed buffers.
const memoryGoal = 88 << 20

// Module is etcd_snapshot.
var Module = module.Definition{
	Name:    "etcd_snapshot",
	Summary: "Take a verified etcd snapshot, to a folder and to S3",
	Description: []string{
		"Reads the snapshot once from a voter that has just proved quorum, and checks, compresses, encrypts and stores it as it comes. It gets its name only when it is whole, verified and synced.",
		"If a member fails, another serves. If one store fails, the other still gets the snapshot and the task fails. Retention touches only this cluster's series, in a store that has the new snapshot.",
	},
	Examples: `
- name: Take a snapshot before an upgrade
  etcdops.etcd.etcd_snapshot:
    dir: /var/backups/etcdops
    name: pre-upgrade

- name: Keep a day of encrypted snapshots on S3
  etcdops.etcd.etcd_snapshot:
    s3_bucket: backups
    s3_folder: etcd
    age_recipients: "{{ backup_public_keys }}"
    retention: {hourly: 24}
`,
	Result: save.Outcome{},
	Declare: func(s *option.Set) module.Run {
		var request save.Request
		request.Declare(s)
		return func(ctx context.Context, t *task.Task) (any, error) {
			debug.SetMemoryLimit(memoryGoal)
			return request.Run(ctx, t)
		}
	},
}
