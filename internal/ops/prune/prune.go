// Package prune deletes the snapshots that a retention policy does not keep.
package prune

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"etcdops/internal/ops/catalog"
	"etcdops/internal/retention"
	"etcdops/internal/snapshot"
	"etcdops/internal/store"
	"etcdops/internal/task"
	"etcdops/internal/units"
	"etcdops/internal/wait"
)

// Outcome accounts for everything in the stores that were pruned.
type Outcome struct {
	Deleted    []catalog.Item `json:"deleted" doc:"The snapshots that were deleted; in check mode, that would be."`
	Kept       []catalog.Item `json:"kept" doc:"The snapshots that remain, each with the rules that keep it, or with why it could not be deleted."`
	Ignored    []catalog.Item `json:"ignored" doc:"What was neither counted nor deleted."`
	FreedBytes int64          `json:"freed_bytes" doc:"The space that was freed. A versioned bucket frees none."`
}

// Table implements module.Tabular.
func (o *Outcome) Table() [][]string {
	rows := [][]string{{"ACTION", "PATH", "REASON"}}
	for i, items := range [][]catalog.Item{o.Kept, o.Deleted, o.Ignored} {
		for _, item := range items {
			rows = append(rows, []string{[]string{"keep", "delete", "ignore"}[i], item.Path, item.Reason})
		}
	}
	return rows
}

// Prune applies rules to a catalog that has been narrowed to one owner and series, and adds to the outcome.
func (o *Outcome) Prune(ctx context.Context, t *task.Task, c *catalog.Catalog, rules retention.Rules) error {
	now := time.Now()
	c.WarnOfUnusable(t, now)
	decisions := retention.Decide(rules, c.Snapshots, now)
	var due []snapshot.Snapshot
	for _, d := range decisions {
		if d.Action == retention.Delete {
			due = append(due, d.Snapshot)
		}
	}
	done := predict(c, due)
	if !t.Check && len(due) > 0 {
		t.Progress("Deleting %s in %s", units.Count(len(due), "snapshot"), c.Store.Path(""))
		done = apply(ctx, c, due)
	}

	o.Ignored = append(o.Ignored, c.Ignored...)
	var before, after strings.Builder
	var freed int64
	deletedBefore := len(o.Deleted)
	for _, d := range decisions {
		item := catalog.Describe(c.Store, d.Snapshot, d.Reason)
		before.WriteString(d.Entry + "\n")
		switch failure := done.failures[d.Entry]; {
		case d.Action == retention.Leave:
			o.Ignored = append(o.Ignored, item)
		case d.Action == retention.Keep:
			o.Kept = append(o.Kept, item)
		case !isGone(failure):
			item.Reason = "could not be deleted: " + failure.Error()
			o.Kept = append(o.Kept, item)
		default:
			o.Deleted = append(o.Deleted, item)
			freed += done.sizes[d.Entry]
			continue
		}
		after.WriteString(d.Entry + "\n")
	}
	if len(o.Deleted) > deletedBefore {
		t.Changed()
		t.Diff(c.Store.Path(""), before.String(), after.String())
		if c.Store.KeepsDeleted(ctx) {
			freed = 0
			t.Warn("The bucket of %s is versioned, so no space was freed: deleted snapshots stay as old versions until a lifecycle rule expires them.", c.Store.Path(""))
		}
	}
	o.FreedBytes += freed
	return done.err(c.Store)
}

// deletion is what became of the snapshots that were due.
type deletion struct {
	// sizes has the bytes that went with each snapshot, and failures the cause for each name that did not go.
	sizes    map[string]int64
	failures map[string]error
}

func isGone(failure error) bool { return failure == nil || errors.Is(failure, store.ErrUnconfirmed) }

func predict(c *catalog.Catalog, due []snapshot.Snapshot) deletion {
	done := deletion{make(map[string]int64, len(due)), map[string]error{}}
	for _, s := range due {
		done.sizes[s.Entry] = s.Size
		for _, companion := range s.Companions {
			done.sizes[s.Entry] += c.FileSizes[companion]
		}
	}
	return done
}

// apply deletes companions only after their snapshot, so that a snapshot which stays is still whole.
func apply(ctx context.Context, c *catalog.Catalog, due []snapshot.Snapshot) deletion {
	done := predict(c, due)
	var files, companions []string
	var stall error
	for _, s := range due {
		if s.Layout != snapshot.Kubespray {
			files = append(files, s.Entry)
			continue
		}
		err := stall
		if err == nil {
			done.sizes[s.Entry], err = c.Store.DeleteFolder(ctx, s.Entry, snapshot.KubesprayFile)
		}
		if err != nil {
			done.failures[s.Entry] = err
		}
		if errors.Is(err, wait.ErrStalled) {
			stall = err
		}
	}
	maps.Copy(done.failures, c.Store.Delete(ctx, files))
	for _, s := range due {
		if done.failures[s.Entry] == nil {
			companions = append(companions, s.Companions...)
		}
	}
	maps.Copy(done.failures, c.Store.Delete(ctx, companions))
	return done
}

func (d deletion) err(in store.Store) error {
	if len(d.failures) == 0 {
		return nil
	}
	name := slices.Min(slices.Collect(maps.Keys(d.failures)))
	others := ""
	if len(d.failures) > 1 {
		others = fmt.Sprintf(" and %d more", len(d.failures)-1)
	}
	return fmt.Errorf("cannot delete %s%s: %w", in.Path(name), others, d.failures[name])
}
