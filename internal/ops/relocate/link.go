package relocate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"etcdops/internal/datadir"
	"etcdops/internal/durable"
	"etcdops/internal/hostfile"
	"etcdops/internal/mounts"
	"etcdops/internal/paths"
	"etcdops/internal/systemd"
	"etcdops/internal/task"
)

// Link is what a move leaves at the old path.
type Link string

// The kinds of link.
const (
	None    Link = "none"
	Symlink Link = "symlink"
	Bind    Link = "bind"
)

// linker keeps the link at one path.
type linker struct {
	at      string
	manager systemd.Manager
	// users are the units that must not start without a bind.
	users []string
}

func (l linker) unitPath() string { return filepath.Join(systemd.UnitDir, systemd.MountUnit(l.at)) }

func (l linker) unitText() string {
	if !systemd.IsInCharge() {
		return ""
	}
	text, _ := os.ReadFile(l.unitPath())
	return string(text)
}

func (l linker) hasOurUnit() bool { return strings.HasPrefix(l.unitText(), systemd.Heading) }

func isSymlink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// bindUnit asserts that the data is there: systemd would otherwise bind an empty folder of a disk that failed to mount.
func (l linker) bindUnit(to string) string {
	users := strings.Join(l.users, " ")
	return fmt.Sprintf("%s[Unit]\nDescription=etcd's data directory\nRequiresMountsFor=%s\nAssertPathExists=%s\nBefore=%s\n\n"+
		"[Mount]\nWhat=%s\nWhere=%s\nType=none\nOptions=bind,nofail\n\n[Install]\nWantedBy=multi-user.target\nRequiredBy=%[4]s\n",
		systemd.Heading, systemd.Word(to), systemd.Literal(filepath.Join(to, datadir.Member)), users, systemd.Literal(to), systemd.Literal(l.at))
}

// RefuseUnmounted fails if new data in dir would land beneath a mount that is missing: one of fstab's, or the bind of a move.
func RefuseUnmounted(dir string) error {
	if l := (linker{at: settled(dir)}); l.hasOurUnit() && !mounts.IsMountPoint(l.at) {
		return fmt.Errorf("%s was moved, and its bind is not mounted: mount the disk named in %s and start that unit. If the data is lost, make an empty folder %s there first",
			dir, l.unitPath(), datadir.Member)
	}
	return mounts.RefuseUnmounted(paths.Real(dir))
}

// check refuses, before any data moves, a link that could not be made.
func (l linker) check(kind Link, to string) error {
	switch {
	case kind == Symlink && mounts.IsMountPoint(l.at) && !isSymlink(l.at) && !l.hasOurUnit():
		return fmt.Errorf("%s is a mount point, so it cannot become a symlink: use link bind or none", l.at)
	case kind != Bind:
		return nil
	case !systemd.IsInCharge():
		return errors.New("link bind needs systemd to outlast a reboot, and systemd is not running on this host")
	case l.unitText() != "" && !l.hasOurUnit():
		return fmt.Errorf("%s already mounts %s, and is not ours: change that unit yourself, and use link none", l.unitPath(), l.at)
	case strings.ContainsAny(l.at+to, `\`) || strings.HasSuffix(l.at, " ") || strings.HasSuffix(to, " "):
		return errors.New("a mount unit cannot hold a path with a backslash or a final space")
	}
	return systemd.CheckText(append([]string{l.at, to}, l.users...)...)
}

// holds reports whether the link is as wanted.
func (l linker) holds(kind Link, to string) bool {
	switch kind {
	case Symlink:
		return isSymlink(l.at) && datadir.Same(l.at, to)
	case Bind:
		return !isSymlink(l.at) && datadir.Same(l.at, to) && l.hasOurUnit()
	}
	return !isSymlink(l.at) && !l.hasOurUnit()
}

// make replaces whatever link there is. No data may be left at the path.
func (l linker) make(ctx context.Context, t *task.Task, kind Link, to string) error {
	if err := l.remove(ctx, t); err != nil || kind == None {
		return err
	}
	checkpoint("unlinked")
	if kind == Symlink {
		if err := durable.Remove(l.at); err != nil {
			return err
		}
		return errors.Join(os.Symlink(to, l.at), durable.SyncDir(filepath.Dir(l.at)))
	}
	if mounts.IsMountPoint(l.at) {
		t.Warn("The emptied file system at %s is unmounted, and the bind takes its place. Remove its line from /etc/fstab.", l.at)
	}
	if err := durable.MkdirAll(l.at, 0o700); err != nil {
		return err
	}
	if _, err := hostfile.Ensure(t, hostfile.File{Path: l.unitPath(), Content: l.bindUnit(to), Mode: 0o644}); err != nil {
		return err
	}
	// Enabled last: until its users require it, restarting it does not restart the kubelet.
	unit := systemd.MountUnit(l.at)
	if err := l.manager.ControlAll(ctx, []string{"daemon-reload"}, []string{"restart", "--", unit}, []string{"enable", "--", unit}); err != nil {
		return err
	}
	syscall.Sync() // systemctl does not sync the links that it makes
	if !datadir.Same(l.at, to) {
		return fmt.Errorf("%s started, but %s does not show %s", unit, l.at, to)
	}
	return nil
}

// remove takes away a symlink or our bind, and never data.
func (l linker) remove(ctx context.Context, t *task.Task) error {
	if isSymlink(l.at) {
		_, err := hostfile.Remove(t, l.at)
		return err
	}
	if !l.hasOurUnit() {
		return nil
	}
	if t.Changed(); t.Check {
		return nil
	}
	// Disabled first, so that stopping it does not stop the kubelet.
	unit := systemd.MountUnit(l.at)
	if err := l.manager.ControlAll(ctx, []string{"disable", "--", unit}, []string{"stop", "--", unit}); err != nil {
		return err
	}
	_ = os.Remove(l.at) // the mount point, if it is empty
	if _, err := hostfile.Remove(t, l.unitPath()); err != nil {
		return err
	}
	return l.manager.Control(ctx, "daemon-reload")
}
