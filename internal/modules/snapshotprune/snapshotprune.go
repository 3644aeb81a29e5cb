// Package snapshotprune declares etcd_snapshot_prune.
package snapshotprune

import (
	"context"

	"etcdops/internal/module"
	"etcdops/internal/ops/prune"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_snapshot_prune.
var Module = module.Definition{
	Name:    "etcd_snapshot_prune",
	Summary: "Delete old etcd snapshots from a folder and from S3",
	Description: []string{
		"Reads this project's snapshots and those of k3s, RKE2, kubespray, OpenShift and cron scripts. They count together whatever node took them, in the order of the time in their names.",
		"The newest good snapshot is never deleted, nor another cluster's, nor anything that is not recognised as a snapshot. If a store cannot be listed, nothing is deleted.",
	},
	Examples: `
- name: Keep the two newest of kubespray's backups
  etcdops.etcd.etcd_snapshot_prune:
    dir: /var/backups
    retention: 2

- name: Thin out one cluster's snapshots in a shared bucket
  etcdops.etcd.etcd_snapshot_prune:
    s3_bucket: backups
    s3_folder: etcd
    cluster: production
    retention: {last: 5, daily: 7, monthly: 6}
`,
	Result: prune.Outcome{},
	Declare: func(s *option.Set) module.Run {
		var request prune.Request
		request.Policies.Declare(s).Required()
		request.Query.Declare(s, "Without it, the scheduled series of every layout, so that on-demand snapshots stay.")
		s.Bool(&request.Verify, "verify", "Read every snapshot of the series. One that fails its checksum takes no kept place; one that cannot be checked is neither counted nor deleted.")
		request.Stores.Declare(s)
		request.Stores.DeclareTimeout(s)
		return func(ctx context.Context, t *task.Task) (any, error) { return request.Run(ctx, t) }
	},
}
