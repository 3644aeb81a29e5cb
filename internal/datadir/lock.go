// Package datadir knows an etcd data directory on disk.
package datadir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"etcdops/internal/paths"
)

// Database is the path of the database in a data directory.
func Database(dir string) string { return filepath.Join(dir, "member", "snap", "db") }

// ErrInUse is wrapped by the error that says a running etcd has the directory open.
var ErrInUse = errors.New("is in use by a running etcd, or by another move or restore")

// Lock keeps etcd from opening a data directory.
type Lock struct{ files []*os.File }

// Acquire takes the locks that etcd would take in each directory. One with no data has none, and that is no error.
func Acquire(dirs ...string) (*Lock, error) {
	lock := &Lock{}
	for i, dir := range dirs {
		if slices.ContainsFunc(dirs[:i], func(earlier string) bool { return Same(earlier, dir) }) {
			continue
		}
		if err := lock.Add(dir); err != nil {
			lock.Release()
			return nil, err
		}
	}
	return lock, nil
}

// Add locks one more directory. The locks follow its files through a rename.
func (l *Lock) Add(dir string) error {
	// etcd lets go of the database for a moment in a defragmentation, but never of its WAL.
	err := l.take(Database(dir), func(fd uintptr) error { return unix.Flock(int(fd), unix.LOCK_EX|unix.LOCK_NB) })
	for _, walDir := range []string{filepath.Join(dir, Member, "wal"), dir} {
		names, _ := Entries(walDir)
		for _, name := range names {
			if err == nil && isWAL(name) {
				// A read lock is enough to keep out etcd's write lock, and works on a disk that has turned read-only.
				err = l.take(filepath.Join(walDir, name), func(fd uintptr) error {
					return unix.FcntlFlock(fd, ofdSetLock, &unix.Flock_t{Type: unix.F_RDLCK})
				})
			}
		}
	}
	if errors.Is(err, unix.EAGAIN) {
		return fmt.Errorf("%s %w: stop that first", dir, ErrInUse)
	}
	return err
}

// ofdSetLock is Linux's F_OFD_SETLK. It is spelled out so that the modules also build on macOS.
const ofdSetLock = 37

func (l *Lock) take(path string, lock func(fd uintptr) error) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, unix.ENOTDIR) {
		return nil
	} else if err != nil {
		return err
	}
	l.files = append(l.files, file)
	return lock(file.Fd())
}

// Release gives the locks up.
func (l *Lock) Release() { l.ReleaseBelow("/") }

// ReleaseBelow gives up the locks that were taken in one directory.
func (l *Lock) ReleaseBelow(dir string) {
	l.files = slices.DeleteFunc(l.files, func(file *os.File) bool {
		if !paths.Within(file.Name(), dir) {
			return false
		}
		_ = file.Close()
		return true
	})
}

// CheckIdle fails, wrapping ErrInUse, while an etcd has the directory open.
func CheckIdle(dirs ...string) error {
	lock, err := Acquire(dirs...)
	if err == nil {
		lock.Release()
	}
	return err
}
