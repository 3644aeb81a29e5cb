package relocate

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"etcdops/internal/datadir"
	"etcdops/internal/durable"
	"etcdops/internal/mounts"
	"etcdops/internal/paths"
	"etcdops/internal/task"
	"etcdops/internal/treecopy"
)

// contents is a data directory without a move's own folders.
func contents(dir string) (treecopy.Tree, error) {
	names, err := datadir.Entries(dir)
	return treecopy.Tree{Dir: dir, Names: slices.DeleteFunc(names, func(name string) bool { return name == staging || name == trash })}, err
}

// stage makes the copy in a folder where no etcd finds it. An earlier attempt's is never trusted.
func (p *Plan) stage(ctx context.Context, lock *datadir.Lock) error {
	j := &p.journal
	into := filepath.Join(j.Path, staging)
	source, errSource := contents(j.From)
	target, errTarget := contents(j.Path)
	switch err := cmp.Or(errSource, errTarget); {
	case err != nil:
		return err
	case !datadir.HoldsData(j.From):
		return fmt.Errorf("%s holds no etcd data any more: mount its disk", j.From)
	case len(target.Names) > 0:
		return fmt.Errorf("%s has got other data (%s) since the move began: remove that first", j.Path, target.Names[0])
	}
	if err := cmp.Or(os.RemoveAll(into), durable.MkdirAll(j.Path, 0o700), durable.MkdirAll(into, 0o700)); err != nil {
		return err
	}
	var err error
	if j.Digest, err = source.CopyTo(ctx, into); err != nil {
		return err
	}
	return lock.Add(into)
}

// shift renames a folder's entries into another. member goes last or first, since it alone makes a data directory.
func shift(from, into string, memberLast bool) error {
	tree, err := contents(from)
	if err != nil {
		return err
	}
	names := slices.DeleteFunc(tree.Names, func(name string) bool { return name == datadir.Member || name == filepath.Base(into) })
	if paths.Exists(filepath.Join(from, datadir.Member)) {
		names = slices.Insert(names, map[bool]int{true: len(names)}[memberLast], datadir.Member)
	}
	if err := durable.MkdirAll(into, 0o700); err != nil {
		return err
	}
	for _, name := range names {
		if err := durable.RenameNew(filepath.Join(from, name), filepath.Join(into, name)); err != nil {
			return err
		}
		checkpoint("shifted")
	}
	return nil
}

// publish brings the copy out of staging.
func (p *Plan) publish() error {
	j := p.journal
	staged := filepath.Join(j.Path, staging)
	if err := shift(staged, j.Path, true); err != nil {
		return err
	}
	if err := durable.Remove(staged); err != nil || p.isRetired() {
		return err
	}
	if err := treecopy.Attributes(j.From, j.Path); err != nil {
		return err
	}
	return durable.SyncDir(j.Path)
}

// retire puts the old copy in a trash folder, so that at no time is a half-deleted one left where etcd looks.
func (p *Plan) retire() error {
	checkpoint("published")
	return shift(p.journal.From, filepath.Join(p.journal.From, trash), false)
}

func (p *Plan) isRetired() bool {
	return paths.Exists(filepath.Join(p.journal.From, trash)) && !datadir.HoldsData(p.journal.From)
}

func emptyTrash(dir string) error {
	if err := os.RemoveAll(filepath.Join(dir, trash)); err != nil {
		return err
	}
	if names, _ := datadir.Entries(dir); len(names) == 0 && !mounts.IsMountPoint(dir) && !isSymlink(dir) {
		_ = os.Remove(filepath.Join(dir, "lost+found"))
		_ = os.Remove(dir)
	}
	return nil
}

// verdict is which copy an interrupted move goes on with.
type verdict int

const (
	neitherChanged verdict = iota
	sourceChanged
	copyChanged
)

// compareCopies finds out whether an etcd has run on either copy since they were the same.
func (p *Plan) compareCopies(ctx context.Context) (verdict, error) {
	j := p.journal
	changed := func(dir string) (bool, error) {
		tree, err := contents(dir)
		if err != nil {
			return false, err
		}
		digest, err := tree.Digest(ctx)
		return digest != j.Digest, err
	}
	if p.isRetired() {
		return neitherChanged, nil
	}
	staged, _ := datadir.Entries(filepath.Join(j.Path, staging))
	if len(staged) > 0 && !paths.Exists(filepath.Join(j.Path, datadir.Member)) {
		return sourceChanged, nil // no etcd can have seen the copy, and making it anew is as quick as checking both
	}
	source, errSource := changed(j.From)
	target, errTarget := changed(j.Path)
	switch err := cmp.Or(errSource, errTarget); {
	case err != nil:
		return neitherChanged, err
	case source && (target || paths.Exists(filepath.Join(j.From, trash, datadir.Member))), target && len(staged) > 0:
		return neitherChanged, fmt.Errorf("both copies have changed since the move was interrupted: %s and %s. Nothing is deleted: take away the one that you do not want, and %s, and run this again",
			j.From, j.Path, journalPath(j.Src))
	case source:
		return sourceChanged, nil
	case target:
		return copyChanged, nil
	}
	return neitherChanged, nil
}

func (p *Plan) resumeCopied(ctx context.Context, t *task.Task) error {
	j := &p.journal
	found, err := p.compareCopies(ctx)
	if err != nil || found == neitherChanged {
		return err
	}
	if !datadir.HoldsData(j.From) {
		return fmt.Errorf("%s holds no etcd data any more: mount its disk. If it is lost, delete %s", j.From, journalPath(j.Src))
	}
	t.Changed()
	if found == copyChanged {
		// An etcd ran on the copy, or its disk changed it. The two cannot be told apart, so the old copy is kept.
		kept := beside(j.From, "previous")
		if mounts.IsMountPoint(j.From) {
			kept = filepath.Join(j.From, datadir.Prefix+"previous")
		}
		if err := shift(j.From, kept, false); err != nil {
			return err
		}
		t.Warn("%s has changed since it was copied, so it is taken as the newer. The old copy is kept in %s.", j.Path, kept)
		return j.enter(moved)
	}
	// Back into staging first: a half-deleted copy must never look like one that an etcd has changed.
	if err := shift(j.Path, filepath.Join(j.Path, staging), false); err != nil {
		return err
	}
	return j.enter(begun)
}
