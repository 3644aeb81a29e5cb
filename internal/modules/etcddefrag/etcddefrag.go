// Package etcddefrag declares etcd_defrag.
package etcddefrag

import (
	"context"

	"etcdops/internal/cluster"
	"etcdops/internal/module"
	"etcdops/internal/ops/defrag"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_defrag.
var Module = module.Definition{
	Name:    "etcd_defrag",
	Summary: "Defragment an etcd cluster one member at a time, and recover from its quota",
	Description: []string{
		"Only members over both thresholds are defragmented, the leader last and after a hand-over, with health checked between them. One call covers the whole cluster.",
		"With compact and disarm it brings back a cluster that has hit its quota, whatever the thresholds. It refuses a cluster with a CORRUPT alarm.",
	},
	Examples: `
- name: Bring back a cluster that says "database space exceeded"
  etcdops.etcd.etcd_defrag:
    compact: true
    disarm: true
  run_once: true
`,
	Result: defrag.Outcome{},
	Declare: func(s *option.Set) module.Run {
		var request defrag.Request
		var connection cluster.Options
		s.Int(&request.MinFreePercent, "min_free_percent", "Leave a member alone unless this much of its database is free.", 0, 100).Default("30")
		s.Size(&request.MinSize, "min_db_size", "Leave a member alone unless its database is this large.").Default("100MiB")
		s.Bool(&request.Compact, "compact", "First drop the history of all keys. Watches from older revisions must then list again.")
		s.Bool(&request.Disarm, "disarm", "Afterwards clear NOSPACE alarms.")
		s.PositiveDuration(&request.Timeout, "defrag_timeout", "How long one member, or the compaction, may take.").Default("30m")
		connection.Declare(s, "15s")
		return func(ctx context.Context, t *task.Task) (any, error) {
			return cluster.With(connection, func(c *cluster.Cluster) (any, error) { return request.Run(ctx, t, c) })
		}
	},
}
