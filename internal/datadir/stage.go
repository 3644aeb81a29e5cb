package datadir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"etcdops/internal/durable"
)

// Stage makes an empty folder of that name in dir, which only this process works in, and dir too if it is missing.
// release removes the folder, and a dir that was made for it and has stayed empty.
func Stage(dir, name string) (release func(), err error) {
	_, missing := os.Stat(dir)
	if err := durable.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, errors.Join(fmt.Errorf("%s %w", dir, ErrInUse), lock.Close())
	}
	path := filepath.Join(dir, name)
	release = func() {
		if _ = os.RemoveAll(path); missing != nil {
			_ = os.Remove(dir)
		}
		_ = lock.Close()
	}
	if err = os.RemoveAll(path); err == nil {
		err = os.Mkdir(path, 0o700)
	}
	if err != nil {
		release()
		return nil, err
	}
	return release, nil
}

// Adopt gives a new tree the owner of another path, since etcd may not run as root, and syncs it. "" is no tree.
func Adopt(tree, like string) error {
	model, err := os.Stat(like)
	if tree == "" || err != nil {
		return err
	}
	owner := model.Sys().(*syscall.Stat_t)
	return filepath.WalkDir(tree, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && os.Geteuid() == 0 {
			err = os.Lchown(path, int(owner.Uid), int(owner.Gid))
		}
		if err == nil {
			err = durable.SyncDir(path)
		}
		return err
	})
}
