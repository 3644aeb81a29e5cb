package relocate

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"etcdops/internal/datadir"
	"etcdops/internal/durable"
	"etcdops/internal/hostfile"
	"etcdops/internal/mounts"
	"etcdops/internal/paths"
	"etcdops/internal/systemd"
	"etcdops/internal/task"
)

// Removal deletes data directories, with the links and mounts that moves left.
type Removal struct {
	Paths []string
	// FollowUnlinked also goes where a move that left no link took the data.
	FollowUnlinked bool
	Manager        systemd.Manager
}

// RemovalPlan is all that a Removal touches.
type RemovalPlan struct {
	Removal
	// Dirs hold data, or are empty; Links lead to them.
	Dirs, Links []string
	journals    []string
}

// Plan finds everything, and refuses a directory that is not etcd's. It does not look for a running etcd.
func (r Removal) Plan() (*RemovalPlan, error) {
	p := &RemovalPlan{Removal: r}
	if err := refuseRoot(r.Paths...); err != nil {
		return nil, err
	}
	for _, path := range r.Paths {
		if err := p.add(path); err != nil {
			return nil, err
		}
	}
	for _, dir := range p.Dirs {
		names, err := datadir.Entries(dir)
		isOurs := slices.ContainsFunc(names, datadir.IsOurs)
		if err == nil && len(names) > 0 && !datadir.HoldsData(dir) && !isOurs && !slices.Equal(names, []string{datadir.Member}) {
			err = fmt.Errorf("%s is not an etcd data directory: it has no member folder, and holds %s. Nothing was removed", dir, names[0])
		}
		if err := cmp.Or(err, refuseRoot(dir), mounts.RefuseBelow(dir)); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *RemovalPlan) add(path string) error {
	if path = settled(path); slices.Contains(p.Dirs, path) || slices.Contains(p.Links, path) {
		return nil
	}
	j, err := readJournal(path)
	if err != nil {
		return err
	}
	var next []string
	switch {
	case isSymlink(path):
		target, _ := os.Readlink(path)
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		p.Links, next = append(p.Links, path), []string{filepath.Clean(target)}
	case linker{at: path}.hasOurUnit():
		p.Links = append(p.Links, path)
	case paths.Exists(path):
		p.Dirs = append(p.Dirs, path)
	}
	if j != nil {
		next = append(next, p.follow(path, j)...)
	}
	if kept := beside(path, "previous"); paths.Exists(kept) {
		next = append(next, kept)
	}
	for _, other := range next {
		if err := cmp.Or(mounts.RefuseUnmounted(paths.Real(other)), p.add(other)); err != nil {
			return err
		}
	}
	return nil
}

// follow returns the other places that a journal beside path speaks of.
func (p *RemovalPlan) follow(path string, j *journal) []string {
	if slices.Contains(p.journals, journalPath(path)) {
		return nil
	}
	for _, former := range j.Formerly {
		if !paths.Exists(former) && paths.Exists(journalPath(former)) && !slices.Contains(p.journals, journalPath(former)) {
			p.journals = append(p.journals, journalPath(former))
		}
	}
	isLinked := linker{at: j.Src}.hasOurUnit() || (isSymlink(j.Src) && paths.Real(j.Src) == j.Path)
	if path != j.Src {
		// This is the destination. The source's journal speaks of it only if no later move replaced that.
		p.journals = append(p.journals, journalPath(path))
		if twin, _ := readJournal(j.Src); twin == nil || twin.Path != path {
			return nil
		} else if !isLinked {
			p.journals = append(p.journals, journalPath(j.Src))
			return nil
		}
		return []string{j.Src}
	}
	if !isLinked && j.Phase == done && !p.FollowUnlinked {
		return nil // the data has another address now, and may be in use there
	}
	p.journals = append(p.journals, journalPath(path))
	return []string{j.From, j.Path}
}

// IsNeeded reports whether there is anything to remove.
func (p *RemovalPlan) IsNeeded() bool { return len(p.Links)+len(p.journals)+len(p.doomed()) > 0 }

// doomed leaves out the directories that would stay as they are.
func (p *RemovalPlan) doomed() []string {
	return slices.DeleteFunc(slices.Clone(p.Dirs), func(dir string) bool {
		names, _ := datadir.Entries(dir)
		return !slices.ContainsFunc(names, datadir.IsEtcds) && (len(names) > 0 || mounts.IsMountPoint(dir))
	})
}

// Removed lists what goes.
func (p *RemovalPlan) Removed() []string { return append(p.doomed(), p.Links...) }

// Apply removes the data first and the ways to it last, so that an interrupted run can be repeated.
func (p *RemovalPlan) Apply(ctx context.Context, t *task.Task) (*Outcome, error) {
	outcome := &Outcome{Path: p.Paths[0]}
	lock, err := datadir.Acquire(p.Dirs...)
	if err != nil {
		return outcome, err
	}
	defer lock.Release()
	for _, dir := range p.doomed() {
		size, _ := sizeOf(dir, nil)
		if err := empty(t, dir); err != nil {
			return outcome, err
		}
		outcome.Removed, outcome.Bytes = append(outcome.Removed, dir), outcome.Bytes+size
	}
	lock.Release()
	for _, path := range p.Links {
		if err := (linker{at: path, manager: p.Manager}).remove(ctx, t); err != nil {
			return outcome, err
		}
		outcome.Removed = append(outcome.Removed, path)
	}
	for _, path := range p.journals {
		if _, err := hostfile.Remove(t, path); err != nil {
			return outcome, err
		}
	}
	t.Say("%s %s.", t.Tense("Removed", "Would remove"), cmp.Or(strings.Join(outcome.Removed, ", "), "nothing"))
	return outcome, nil
}

// empty deletes what is etcd's, and then the folder if that leaves it empty and it is no mount point.
func empty(t *task.Task, dir string) error {
	names, err := datadir.Entries(dir)
	if err != nil {
		return err
	}
	var doomed []string
	for _, name := range names {
		if !datadir.IsEtcds(name) {
			t.Warn("%s is not etcd's, and stays.", filepath.Join(dir, name))
		} else if name != trash {
			doomed = append(doomed, name)
		}
	}
	t.Changed()
	if t.Diff(dir, strings.Join(doomed, "\n")+"\n", ""); t.Check {
		return nil
	}
	// By one rename the data stops being data, and the trash marks the folder as ours until the end.
	bin := filepath.Join(dir, trash)
	if err := os.RemoveAll(bin); err != nil {
		return err
	}
	if slices.Contains(doomed, datadir.Member) {
		if err := durable.Rename(filepath.Join(dir, datadir.Member), bin); err != nil {
			return err
		}
	}
	for _, name := range doomed {
		if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return emptyTrash(dir)
}
