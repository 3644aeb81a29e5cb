package relocate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"etcdops/internal/datadir"
	"etcdops/internal/durable"
	"etcdops/internal/paths"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// Apply carries the move out, or in check mode only sees that no etcd has the data open.
func (p *Plan) Apply(ctx context.Context, t *task.Task) error {
	if !p.IsNeeded {
		t.Say("The data is in %s already.", p.Path)
		return nil
	}
	j := &p.journal
	lock, err := datadir.Acquire(j.From, j.Path)
	if err != nil {
		return err
	}
	defer lock.Release()
	t.Diff("data directory", j.From+"\n", fmt.Sprintf("%s (link at %s: %s)\n", j.Path, j.Src, j.Link))
	if t.Say("%s %s.", t.Tense("Moved", "Would move"), p); t.Check {
		t.Changed()
		if j.Phase == copied {
			_, err = p.compareCopies(ctx)
		}
		return err
	}
	if err := p.transfer(ctx, t, lock); err != nil {
		return err
	}
	return p.finish(ctx, t, lock)
}

func (p *Plan) String() string {
	j := p.journal
	link := map[Link]string{None: "nothing", Symlink: "a symlink", Bind: "a bind mount"}[j.Link]
	return fmt.Sprintf("%s from %s to %s, by %s, leaving %s at %s", units.Size(p.Bytes), j.From, j.Path, cmp.Or(j.Method, "no transfer"), link, j.Src)
}

// transfer brings the journal to the phase moved.
func (p *Plan) transfer(ctx context.Context, t *task.Task, lock *datadir.Lock) error {
	j := &p.journal
	if j.Phase == copied {
		if err := p.resumeCopied(ctx, t); err != nil {
			return err
		}
	}
	if j.Phase == begun && j.Method == byRename && datadir.HoldsData(j.Path) {
		return j.enter(moved)
	}
	if j.Phase == "" || j.Phase == begun {
		if err := p.begin(ctx, t, lock); err != nil {
			return err
		}
	}
	if j.Phase != copied {
		return nil
	}
	t.Changed()
	if err := p.publish(); err != nil {
		return err
	}
	if err := p.retire(); err != nil {
		return err
	}
	return j.enter(moved)
}

// begin renames, or makes the verified copy. If it fails, the source is untouched and nothing is left behind.
func (p *Plan) begin(ctx context.Context, t *task.Task, lock *datadir.Lock) error {
	j := &p.journal
	wasFresh, pathExisted := j.Phase == "", paths.Exists(j.Path)
	if err := j.enter(begun); err != nil {
		return err
	}
	err := durable.MkdirAll(filepath.Dir(j.Path), 0o755)
	if err == nil && j.Method == byRename {
		if err = durable.RenameFolder(j.From, j.Path); err == nil {
			t.Changed()
			return j.enter(moved)
		} else if errors.Is(err, syscall.EXDEV) { // an overlay, for one
			j.Method, p.Method = byCopy, byCopy
			err = j.enter(begun)
		}
	}
	if err == nil {
		t.Progress("Copying %s to %s", units.Size(p.Bytes), j.Path)
		err = p.stage(ctx, lock)
	}
	if err == nil {
		return j.enter(copied)
	}
	if j.Method == byRename && !paths.Exists(j.From) {
		t.Changed()
		return err // renamed, but not synced: the journal must stay
	}
	_ = os.RemoveAll(filepath.Join(j.Path, staging))
	if !pathExisted {
		_ = os.Remove(j.Path)
	}
	if wasFresh {
		_ = p.earlierJournal.write(j.Src)
	}
	return fmt.Errorf("the move failed, and the data is still whole in %s: %w", j.From, err)
}

// finish drops the old copy and makes the link.
func (p *Plan) finish(ctx context.Context, t *task.Task, lock *datadir.Lock) error {
	j := &p.journal
	for _, dir := range []string{j.From, j.Src} {
		if datadir.HoldsData(dir) && !datadir.Same(dir, j.Path) {
			return fmt.Errorf("the data was moved to %s, but an etcd has since made new data in %s. Nothing is deleted: take away the one that you do not want, and run this again", j.Path, dir)
		}
	}
	t.Changed()
	lock.ReleaseBelow(j.From) // an open file would keep the old disk from being unmounted
	if j.From != j.Path {
		if err := emptyTrash(j.From); err != nil {
			return err
		}
		if j.From != j.Src {
			_ = os.Remove(journalPath(j.From))
		}
	}
	checkpoint("emptied")
	if linker := p.move.linker(); !linker.holds(j.Link, j.Path) || j.Link == Bind {
		if err := linker.make(ctx, t, j.Link, j.Path); err != nil {
			return fmt.Errorf("the data is whole in %s, but the link at %s is missing, so do not start etcd yet: %w", j.Path, j.Src, err)
		}
	}
	return j.enter(done)
}

// Undo puts the data, and the link that the source had, back where they were before Apply.
func (p *Plan) Undo(ctx context.Context, t *task.Task) error {
	j, linker := p.journal, p.move.linker()
	if !p.IsNeeded || (j.Phase != moved && j.Phase != done) {
		return nil // it never left
	}
	if err := linker.remove(ctx, t); err != nil {
		return err
	}
	if err := errors.Join(durable.Remove(journalPath(j.Src)), durable.Remove(journalPath(j.Path))); err != nil {
		return err
	}
	for _, move := range []Move{{Src: j.Path, Path: j.From}, {Src: j.Src, Path: j.From, Link: p.earlier}} {
		move.Units, move.Manager = p.move.Units, p.move.Manager
		back, err := move.Plan()
		if err == nil {
			err = back.Apply(ctx, &task.Task{})
		}
		if err != nil {
			return err
		}
		if move.Link == "" && j.Path != j.From {
			_, _ = os.Remove(journalPath(j.Path)), os.Remove(journalPath(j.From))
		}
	}
	return p.earlierJournal.write(j.Src)
}
