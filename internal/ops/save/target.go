package save

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"golang.org/x/sys/unix"

	"etcdops/internal/ops/catalog"
	"etcdops/internal/ops/prune"
	"etcdops/internal/paths"
	"etcdops/internal/retention"
	"etcdops/internal/snapshot"
	"etcdops/internal/store"
	"etcdops/internal/task"
)

// target is one store, and what became of the snapshot in it.
type target struct {
	kind  string
	store store.Store
	rules retention.Rules

	// One of these is set in the end: the snapshot that was saved, one that made it needless, or why there is none.
	saved, fresh *snapshot.Snapshot
	err          error
	pruneErr     error
}

func (to *target) isWaiting() bool { return to.saved == nil && to.fresh == nil && to.err == nil }

// series lists the snapshots that share the new one's owner and series.
func (to *target) series(ctx context.Context, name snapshot.OwnName) (*catalog.Catalog, error) {
	found, err := catalog.Read(ctx, to.store, snapshot.Recognizer{Series: name.Name, Zone: time.Local})
	if to.kind == store.KindLocal && errors.Is(err, fs.ErrNotExist) {
		return &catalog.Catalog{Store: to.store}, nil // the folder is made with the first snapshot
	} else if err != nil {
		return nil, err
	}
	found.Narrow(retention.Scope{Cluster: name.Cluster, Series: name.Name})
	return found, nil
}

// findFresh looks for a snapshot that makes a new one needless. In doubt, one is taken.
func (to *target) findFresh(ctx context.Context, t *task.Task, name snapshot.OwnName, interval time.Duration) {
	found, err := to.series(ctx, name)
	if err != nil {
		t.Warn("min_interval cannot be checked: %v.", err)
		return
	}
	now := time.Now()
	for _, s := range found.Snapshots {
		counts := s.IsUsable(now) && now.Sub(s.Time) < interval && (!to.rules.PerNode || s.Node == name.Node)
		if counts && (to.fresh == nil || s.Time.After(to.fresh.Time)) {
			to.fresh = &s
		}
	}
}

// abandonedAfter is how long another node's upload must have lain, since only that node can tell whether it still runs.
const abandonedAfter = 24 * time.Hour

// discardAbandoned removes what this cluster's killed runs left behind.
func (to *target) discardAbandoned(ctx context.Context, t *task.Task, name snapshot.OwnName) {
	unfinished, err := to.store.Unfinished(ctx)
	for _, upload := range unfinished {
		other, isOurs := snapshot.ParseOwn(upload.Name)
		if isOurs && other.Cluster == name.Cluster && !upload.IsLive && (other.Node == name.Node || time.Since(upload.Since) > abandonedAfter) {
			if failure := upload.Discard(ctx); failure == nil {
				t.Changed()
			} else if !errors.Is(failure, fs.ErrNotExist) {
				err = failure
			}
		}
	}
	if err != nil {
		t.Warn("Abandoned uploads in %s cannot be cleaned up: %v.", to.store.Path(""), err)
	}
}

// predict finds the failures that show without a write.
func (to *target) predict(ctx context.Context) error {
	if to.kind == store.KindLocal {
		// The trailing "/." makes a file that stands in the way an error too.
		if dir := paths.Existing(to.store.Path("")); unix.Access(dir+"/.", unix.W_OK) != nil {
			return fmt.Errorf("%s is not a folder that can be written", dir)
		}
		return nil
	}
	if _, err := to.store.List(ctx, ""); !errors.Is(err, store.ErrDenied) { // keys may be allowed to write alone
		return err
	}
	return nil
}

func (to *target) prune(ctx context.Context, t *task.Task, name snapshot.OwnName, outcome *prune.Outcome) error {
	found, err := to.series(ctx, name)
	if err != nil {
		return err
	}
	if t.Check {
		found.Snapshots = append(found.Snapshots, *to.saved)
	}
	return outcome.Prune(ctx, t, found, to.rules)
}
