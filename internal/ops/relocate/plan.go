package relocate

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"etcdops/internal/datadir"
	"etcdops/internal/mounts"
	"etcdops/internal/paths"
	"etcdops/internal/systemd"
	"etcdops/internal/treecopy"
)

// The ways that data moves.
const (
	byRename = "rename"
	byCopy   = "copy"
)

// Move is one move of a data directory.
type Move struct {
	Src, Path string
	// Link is "" to leave nothing, and yet keep the link of a move that is already done.
	Link         Link
	RequireMount bool
	// Units must not start without a bind.
	Units   []string
	Manager systemd.Manager
}

// Outcome is the result of a move or a removal.
type Outcome struct {
	Path    string   `json:"path" doc:"The data directory."`
	Method  string   `json:"method,omitempty" doc:"For moved: rename within a file system, or copy across two."`
	Bytes   int64    `json:"bytes" doc:"The size of the data."`
	Removed []string `json:"removed" doc:"For absent: the directories and links that were emptied or removed."`
}

// Plan is a move that has passed every check but the one for a running etcd.
type Plan struct {
	Outcome
	// IsNeeded is false when all is as it was asked for.
	IsNeeded bool

	move    Move
	journal journal
	// earlier is the link that the source had before, to put it back.
	earlier Link
	// earlierJournal is what lay beside the source before, or nil.
	earlierJournal *journal
}

func (m Move) linker() linker { return linker{m.Src, m.Manager, m.Units} }

// settled resolves the links above a path, so that two spellings of it compare equal. The path itself may be a link.
func settled(path string) string {
	return filepath.Join(paths.Real(filepath.Dir(path)), filepath.Base(path))
}

func refuseRoot(dirs ...string) error {
	if slices.ContainsFunc(dirs, func(dir string) bool { return paths.Real(dir) == "/" }) {
		return errors.New("/ cannot be a data directory")
	}
	return nil
}

// Plan finds out how far the move has come, and refuses what could lose data. It writes nothing.
func (m Move) Plan() (*Plan, error) {
	if err := refuseRoot(m.Src, m.Path); err != nil {
		return nil, err
	}
	p := &Plan{Outcome: Outcome{Path: m.Path}, earlier: None}
	if m.Src = settled(m.Src); m.Src == settled(m.Path) {
		return p, nil
	}
	m.Path = paths.Real(m.Path)
	p.move, p.journal = m, journal{Format: 1, Src: m.Src, From: paths.Real(m.Src), Path: m.Path, Link: cmp.Or(m.Link, None)}
	old, err := readJournal(m.Src)
	if err == nil {
		err = p.recall(old)
	}
	if err == nil {
		err = p.checkMounts()
	}
	if err != nil {
		return nil, err
	}
	j := &p.journal
	if j.Phase == "" {
		err = p.planAfresh()
	} else if j.Phase != begun && !datadir.HoldsData(j.Path) && !datadir.HoldsData(filepath.Join(j.Path, staging)) {
		err = fmt.Errorf("the data was moved to %s, but is not there now: mount its disk. If it is lost, delete %s", j.Path, journalPath(j.Src))
	}
	if err != nil {
		return nil, err
	}
	if j.Phase == done && m.Link != "" && !m.linker().holds(m.Link, j.Path) {
		j.Phase = moved
	}
	if p.IsNeeded, p.Method = j.Phase != done, j.Method; p.IsNeeded {
		err = m.linker().check(j.Link, j.Path)
	}
	if p.Bytes == 0 && err == nil {
		p.Bytes, _ = sizeOf(j.Path, nil) // only for the result, and a running etcd's files come and go
	}
	return p, err
}

// recall takes in the journal of an earlier move from the same source.
func (p *Plan) recall(old *journal) error {
	j := &p.journal
	switch {
	case isSymlink(j.Src):
		p.earlier = Symlink
	case p.move.linker().hasOurUnit():
		p.earlier = Bind
	}
	if old == nil {
		return nil
	}
	if j.Formerly = old.Formerly; old.Phase == done {
		p.earlierJournal = old
	}
	switch {
	case old.Src != j.Src:
		j.Formerly = append(j.Formerly, old.Src)
	case old.Phase != done && old.Path != j.Path:
		return fmt.Errorf("a move of %s to %s was interrupted: run that one again first", j.Src, old.Path)
	case old.Phase != done:
		j.From, j.Method, j.Phase, j.Digest = old.From, old.Method, old.Phase, old.Digest
		j.Link = cmp.Or(p.move.Link, old.Link)
	default:
		if p.earlier == Bind {
			j.From = old.Path
		}
		if old.Path == j.Path {
			j.Method = old.Method
		}
	}
	return nil
}

func (p *Plan) checkMounts() error {
	if p.move.RequireMount && mounts.SameFileSystem(p.journal.Path, "/") {
		return fmt.Errorf("%s is on the root file system, and require_mount is set: mount the disk first", p.journal.Path)
	}
	return mounts.RefuseUnmounted(p.journal.Path)
}

func (p *Plan) planAfresh() error {
	j := &p.journal
	source, errSource := datadir.Entries(j.From)
	target, errTarget := datadir.Entries(j.Path)
	isThere := datadir.HoldsData(j.Path) && (len(source) == 0 || datadir.Same(j.From, j.Path))
	switch {
	case errSource != nil || errTarget != nil:
		return cmp.Or(errSource, errTarget)
	case j.From != j.Path && (paths.Within(j.Path, j.From) || paths.Within(j.From, j.Path)), paths.Within(j.Src, j.Path):
		return fmt.Errorf("%s and %s lie one inside the other: choose a destination apart from the source", j.Src, j.Path)
	case isThere:
		p.planLinkOnly()
		return nil
	case !datadir.HoldsData(j.From):
		return fmt.Errorf("%s holds no etcd data, nor does %s: check src, and that its disk is mounted", j.Src, j.Path)
	case len(target) > 0:
		return fmt.Errorf("%s is not empty (it holds %s): choose an empty destination, or remove what is there", j.Path, target[0])
	case isSymlink(j.Path):
		return fmt.Errorf("%s is a link that leads nowhere: mount its disk, or remove it", j.Path)
	}
	if info, err := os.Stat(paths.Existing(j.Path)); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder", paths.Existing(j.Path))
	}
	return p.planTransfer()
}

// planLinkOnly is for data that is at the destination already.
func (p *Plan) planLinkOnly() {
	j := &p.journal
	if datadir.Same(j.Src, j.Path) && p.earlier == None {
		// Somebody else's bind, or the reverse link. Either end may be the real one, so neither is touched.
		p.move.Link = ""
	}
	j.From, j.Phase = j.Path, done
}

func (p *Plan) planTransfer() error {
	j := &p.journal
	if err := mounts.RefuseBelow(j.From); err != nil {
		return err
	}
	var err error
	p.Bytes, err = sizeOf(j.From, p.checkInnerLink)
	if errors.Is(err, fs.ErrNotExist) { // a running etcd has just purged a file
		err = nil
	}
	if j.Method = byRename; err != nil || mounts.CanRename(j.From, j.Path) {
		return err
	}
	j.Method = byCopy
	return mounts.RequireSpace(j.Path, p.Bytes+p.Bytes/100)
}

// checkInnerLink refuses a link, such as member/wal, that would lead somewhere else after the move.
func (p *Plan) checkInnerLink(name string) error {
	j := p.journal
	target, err := os.Readlink(filepath.Join(j.From, name))
	leaves := !filepath.IsAbs(target) && strings.HasPrefix(filepath.Join(filepath.Dir(name), target), "..")
	returns := filepath.IsAbs(target) && paths.Within(paths.Real(target), j.From) && (j.Link == None || !paths.Within(target, j.Src))
	if leaves || returns {
		return fmt.Errorf("the link %s to %s would be stranded by the move: point it to an absolute path outside the data directory", filepath.Join(j.From, name), target)
	}
	return err
}

// sizeOf sums up a folder's files, and passes each link in it to check, if that is not nil.
func sizeOf(dir string, check func(link string) error) (size int64, err error) {
	names, _ := datadir.Entries(dir)
	err = treecopy.Tree{Dir: dir, Names: names}.Walk(func(name string, info fs.FileInfo) error {
		if info.Mode().IsRegular() {
			size += info.Size()
		} else if info.Mode()&fs.ModeSymlink != 0 && check != nil {
			return check(name)
		}
		return nil
	})
	return size, err
}

// IsHalfway reports whether Apply stopped where only running it again can tell which copy is whole.
func (p *Plan) IsHalfway() bool {
	j := p.journal
	return j.Phase == copied || (j.Phase == begun && !datadir.HoldsData(j.From)) || (j.Phase == moved && datadir.HoldsData(j.From) && !datadir.Same(j.From, j.Path))
}

// WasMovedTo reports whether a move brought data to path.
func WasMovedTo(path string) bool { return paths.Exists(journalPath(paths.Real(path))) }
