// Package etcdrestore declares etcd_restore.
package etcdrestore

import (
	"context"

	"etcdops/internal/module"
	"etcdops/internal/ops/restore"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_restore.
var Module = module.Definition{
	Name:    "etcd_restore",
	Summary: "Restore one etcd member's data directory from a snapshot",
	Description: []string{
		"Needs no etcd tools. The new data is staged inside data_dir, and swapped in only when it is verified and whole. Old data is set aside, never deleted.",
		"The directory remembers its restore, so the same call changes nothing, even after etcd has written to it. etcd must be stopped; the role of the same name does that for a whole cluster.",
	},
	Examples: `
- name: Restore a single member from the newest snapshot on S3
  etcdops.etcd.etcd_restore:
    src: latest
    s3_bucket: backups
    s3_folder: etcd
    data_dir: /var/lib/etcd
    member_name: node1
    peer_urls: https://10.20.0.1:2380
    replace: true
`,
	Result: restore.Outcome{},
	Declare: func(s *option.Set) module.Run {
		var request restore.Request
		request.Source.Declare(s).Required()
		s.Path(&request.DataDir, "data_dir", "The data directory to make.").Required()
		s.Path(&request.WALDir, "wal_dir", "The WAL directory, if etcd is configured with a separate one.")
		s.String(&request.Identity.Name, "member_name", "This member's name.").Required()
		s.List(&request.Identity.PeerURLs, "peer_urls", "Its peer URLs.").Required()
		s.String(&request.Identity.InitialCluster, "initial_cluster", "Every member of the new cluster, as name=url,…. Without it, this member alone.")
		s.String(&request.Identity.Token, "initial_cluster_token", "Without it the token comes from the snapshot, so that restored members agree and no other can rejoin.")
		s.Int(&request.Identity.Bump, "bump_revision", "Add this to the revision and mark it compacted, so that no client sees it go back. With 0 it is left as it is.", 0, 1<<60).Default("1000000000")
		s.Bool(&request.Replace, "replace", "Set aside the data that data_dir holds. Without it, that is a failure.")
		s.Bool(&request.Force, "force", "Restore even though the directory remembers this same restore.")
		return func(ctx context.Context, t *task.Task) (any, error) { return request.Run(ctx, t) }
	},
}
