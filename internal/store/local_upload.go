package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"etcdops/internal/durable"
)

// A file being written is .<name>.partial, and locked. Later releases must clean such files up too.
const partialSuffix = ".partial"

type localUpload struct {
	*durable.Writer
	file *os.File
	path string
}

// Create implements Store. It makes the folder if that is missing.
func (l Local) Create(_ context.Context, name string) (Upload, error) {
	if err := durable.MkdirAll(l.Dir, 0o700); err != nil {
		return nil, err
	}
	for {
		file, err := os.OpenFile(l.Path("."+name+partialSuffix), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return nil, err
		}
		upload := &localUpload{durable.NewWriter(file), file, l.Path(name)}
		_ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX) // where there are no locks, nothing is cleaned up either
		if _, err := os.Lstat(file.Name()); errors.Is(err, fs.ErrNotExist) {
			upload.Abort() // another run took it for abandoned, in the moment before the lock
			continue
		}
		if err := file.Chmod(cmp.Or(l.Mode, 0o600)); err != nil {
			upload.Abort()
			return nil, err
		}
		return upload, nil
	}
}

func (u *localUpload) Commit() error {
	if err := u.file.Sync(); err != nil {
		return err
	}
	return errors.Join(durable.RenameNew(u.file.Name(), u.path), u.file.Close())
}

func (u *localUpload) Abort() {
	_ = os.Remove(u.file.Name())
	_ = u.file.Close()
}

// Unfinished implements Store.
func (l Local) Unfinished(context.Context) ([]Unfinished, error) {
	entries, err := os.ReadDir(l.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot list the folder: %w", err)
	}
	var found []Unfinished
	for _, entry := range entries {
		name, isPartial := strings.CutSuffix(entry.Name(), partialSuffix)
		if !isPartial || !strings.HasPrefix(name, ".") || !entry.Type().IsRegular() {
			continue
		}
		if info, err := entry.Info(); err == nil {
			path := l.Path(entry.Name())
			found = append(found, Unfinished{
				Name: name[1:], Since: info.ModTime(), IsLive: durable.IfUnlocked(path, func() error { return nil }) != nil,
				Discard: func(context.Context) error {
					return durable.IfUnlocked(path, func() error { return durable.Remove(path) })
				},
			})
		}
	}
	return found, nil
}
