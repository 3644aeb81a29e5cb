// Package drill proves that a snapshot restores, by booting a private etcd on it.
package drill

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"etcdops/internal/datadir"
	"etcdops/internal/metrics"
	"etcdops/internal/ops/restore"
	"etcdops/internal/option"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// Request is one drill.
type Request struct {
	Source                  restore.SourceOptions
	ScratchDir, MetricsFile string

	keys, prefixes []string
	bootTimeout    time.Duration
}

// Declare adds its options.
func (r *Request) Declare(s *option.Set) {
	r.Source.Declare(s).Required()
	s.List(&r.keys, "expect_keys", "A number: the least count of keys. Or a list of keys that must exist.")
	s.List(&r.prefixes, "expect_prefixes", "Prefixes, such as /registry/secrets/, of which each must have a key.")
	s.Path(&r.ScratchDir, "scratch_dir", "Where to work. It needs room for the database.").Default("/var/tmp")
	s.Path(&r.MetricsFile, "metrics_file", "Keep Prometheus metrics in this file, which etcd_snapshot may share. It is written on failure too.")
	s.PositiveDuration(&r.bootTimeout, "boot_timeout", "How long the private etcd may take to be ready.").Default("10m")
}

// Outcome is what the drill found.
type Outcome struct {
	Src      string  `json:"src" doc:"The snapshot that was restored."`
	SHA256   string  `json:"sha256" doc:"The checksum that ends its stream."`
	Revision int64   `json:"revision" doc:"Its revision."`
	Keys     int64   `json:"keys" doc:"How many keys it holds."`
	Seconds  float64 `json:"seconds" doc:"How long it took from the start until etcd served."`
}

// Run leaves nothing but the metrics behind, and so reports no change. Check mode drills too, and writes no metrics.
func (r *Request) Run(ctx context.Context, t *task.Task) (*Outcome, error) {
	started, outcome := time.Now(), &Outcome{}
	err := r.drill(ctx, t, started, outcome)
	t.Say("%s restores in %.1f s, with %s at revision %d.", outcome.Src, outcome.Seconds, units.Count(int(outcome.Keys), "key"), outcome.Revision)
	if r.MetricsFile != "" && !t.Check {
		err = errors.Join(err, metrics.Update(r.MetricsFile, func(file *metrics.File) { record(file, started, outcome, err == nil) }))
	}
	return outcome, err
}

func (r *Request) drill(ctx context.Context, t *task.Task, started time.Time, outcome *Outcome) error {
	source, err := r.Source.Resolve(ctx, t)
	if err != nil {
		return err
	}
	outcome.Src = source.Path
	scratch, release, err := newScratch(r.ScratchDir)
	if err != nil {
		return fmt.Errorf("cannot work in scratch_dir: %w", err)
	}
	defer release()
	plain, err := source.Unpack(ctx, t, scratch)
	if err != nil {
		return err
	}
	outcome.SHA256, outcome.Revision = plain.SHA256, plain.Revision
	server, err := boot(ctx, plain, filepath.Join(scratch, "data"), r.bootTimeout)
	if err != nil {
		return fmt.Errorf("%s does not restore: %w", source.Path, err)
	}
	defer server.Close()
	outcome.Seconds = time.Since(started).Round(time.Millisecond).Seconds()
	if outcome.Keys, err = server.count(ctx, "", true); err != nil {
		return err
	}
	return r.checkExpectations(ctx, server, outcome.Keys)
}

func (r *Request) checkExpectations(ctx context.Context, server *server, total int64) (err error) {
	keys := r.keys
	if len(keys) == 1 {
		if least, notNumber := strconv.ParseInt(keys[0], 10, 64); notNumber == nil {
			if keys = nil; total < least {
				err = fmt.Errorf("the snapshot has %s, and expect_keys is %d", units.Count(int(total), "key"), least)
			}
		}
	}
	for i, key := range slices.Concat(keys, r.prefixes) {
		isPrefix := i >= len(keys)
		if count, failure := server.count(ctx, key, isPrefix); failure != nil {
			return failure
		} else if count == 0 {
			err = errors.Join(err, fmt.Errorf("the snapshot has no key %s%s", map[bool]string{true: "that starts with "}[isPrefix], key))
		}
	}
	return err
}

const scratchPattern = "etcdops-drill-*"

// newScratch also removes the folders of this user's drills that were killed, which hold the cluster's secrets.
func newScratch(parent string) (string, func(), error) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		info, err := entry.Info()
		if ours, _ := filepath.Match(scratchPattern, entry.Name()); ours && err == nil && info.IsDir() && int(info.Sys().(*syscall.Stat_t).Uid) == os.Getuid() &&
			time.Since(info.ModTime()) > time.Second {
			if unlock, err := datadir.Stage(filepath.Join(parent, entry.Name()), "work"); err == nil {
				unlock()
				_ = os.Remove(filepath.Join(parent, entry.Name()))
			}
		}
	}
	dir, err := os.MkdirTemp(parent, scratchPattern)
	if err != nil {
		return "", nil, err
	}
	unlock, err := datadir.Stage(dir, "work")
	return filepath.Join(dir, "work"), func() {
		unlock()
		_ = os.Remove(dir)
	}, err
}

var (
	lastAttempt = metrics.Gauge{Name: "etcdops_drill_last_attempt_timestamp_seconds", Help: "When a restore drill was last tried."}
	succeeded   = metrics.Gauge{Name: "etcdops_drill_last_attempt_success", Help: "Whether the last drill passed."}
	lastSuccess = metrics.Gauge{Name: "etcdops_drill_last_success_timestamp_seconds", Help: "When a drill last passed, or 0."}
	duration    = metrics.Gauge{Name: "etcdops_drill_duration_seconds", Help: "How long the last good drill's restore took."}
	keyCount    = metrics.Gauge{Name: "etcdops_drill_keys", Help: "How many keys the last good drill found."}
)

func record(file *metrics.File, started time.Time, outcome *Outcome, passed bool) {
	labels := metrics.NewLabels()
	file.Set(lastAttempt, labels, metrics.Timestamp(started))
	file.Set(succeeded, labels, metrics.Flag(passed))
	if file.Keep(labels, lastSuccess, duration, keyCount); passed {
		file.Set(lastSuccess, labels, metrics.Timestamp(started))
		file.Set(duration, labels, outcome.Seconds)
		file.Set(keyCount, labels, float64(outcome.Keys))
	}
}
