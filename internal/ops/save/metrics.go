package save

import (
	"cmp"

	"etcdops/internal/metrics"
	"etcdops/internal/store"
)

// The metrics' names are a promise: users' alerts are written against them.
var (
	lastAttempt = metrics.Gauge{Name: "etcdops_snapshot_last_attempt_timestamp_seconds", Help: "When a snapshot was last tried."}
	succeeded   = metrics.Gauge{Name: "etcdops_snapshot_last_attempt_success", Help: "Whether the last attempt left a fresh snapshot in the store."}
	pruneFailed = metrics.Gauge{Name: "etcdops_snapshot_prune_failed", Help: "Whether the last attempt failed to delete old snapshots."}
	lastSuccess = metrics.Gauge{Name: "etcdops_snapshot_last_success_timestamp_seconds", Help: "When the last good snapshot was taken, or 0."}
	size        = metrics.Gauge{Name: "etcdops_snapshot_size_bytes", Help: "The stored size of the last good snapshot."}
	duration    = metrics.Gauge{Name: "etcdops_snapshot_duration_seconds", Help: "How long the last good snapshot took."}
)

// writeMetrics has no label for the owner, which a run that cannot reach etcd does not know.
func (s *run) writeMetrics() error {
	return metrics.Update(s.MetricsFile, func(file *metrics.File) {
		unused := map[string]bool{store.KindLocal: true, store.KindS3: true}
		for _, to := range s.targets {
			delete(unused, to.kind)
			labels, good := s.labels(to.kind), cmp.Or(to.saved, to.fresh)
			// A stale snapshot must not silence the alert that a cluster without quorum deserves.
			isGood := good != nil && to.err == nil && !s.outcome.Stale
			file.Set(lastAttempt, labels, metrics.Timestamp(s.started))
			file.Set(succeeded, labels, metrics.Flag(isGood))
			file.Set(pruneFailed, labels, metrics.Flag(to.pruneErr != nil))
			file.Keep(labels, lastSuccess, size, duration)
			if isGood {
				file.Set(lastSuccess, labels, metrics.Timestamp(good.Time))
				file.Set(size, labels, float64(good.Size))
			}
			if isGood && to.saved != nil {
				file.Set(duration, labels, s.outcome.Seconds)
			}
		}
		for kind := range unused {
			file.Drop(s.labels(kind))
		}
	})
}

func (s *run) labels(kind string) metrics.Labels {
	return metrics.NewLabels("name", s.Request.name, "store", kind)
}
