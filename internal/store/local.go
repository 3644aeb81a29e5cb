package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"etcdops/internal/durable"
)

// Local is a folder on this host.
type Local struct {
	Dir string
	// Mode is that of new files; by default 0600.
	Mode fs.FileMode
}

// Kind implements Store.
func (Local) Kind() string { return KindLocal }

// SidecarFolder implements Store.
func (Local) SidecarFolder() string { return "../.metadata" }

// Path implements Store. ".." is resolved by name, as k3s does it.
func (l Local) Path(name string) string { return filepath.Join(l.Dir, name) }

// List implements Store.
func (l Local) List(_ context.Context, folder string) ([]Entry, error) {
	if folder != "" {
		if info, err := os.Lstat(l.Path(folder)); errors.Is(err, fs.ErrNotExist) || (err == nil && !info.IsDir()) {
			return nil, nil
		}
	}
	children, err := os.ReadDir(l.Path(folder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the folder %s is missing: check dir, and that its disk is mounted (%w)", l.Path(folder), fs.ErrNotExist)
	} else if err != nil {
		return nil, fmt.Errorf("cannot list the folder: %w", err)
	}
	entries := make([]Entry, 0, len(children))
	for _, child := range children {
		info, err := child.Info()
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, fmt.Errorf("cannot list the folder: %w", err)
		case info.Mode().IsRegular():
			entries = append(entries, Entry{child.Name(), File, info.Size()})
		case info.IsDir():
			entries = append(entries, Entry{Name: child.Name(), Type: Folder})
		default:
			entries = append(entries, Entry{Name: child.Name(), Type: Other})
		}
	}
	return entries, nil
}

// Metadata implements Store. Files have none.
func (l Local) Metadata(_ context.Context, name string) (map[string]string, error) {
	_, err := os.Lstat(l.Path(name))
	return nil, err
}

type localObject struct {
	*os.File
	size int64
}

func (o localObject) Size() int64 { return o.size }

// Open implements Store.
func (l Local) Open(_ context.Context, name string) (Object, error) {
	// O_NONBLOCK, because opening a named pipe would hang.
	file, err := os.OpenFile(l.Path(name), os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file", file.Name())
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return localObject{file, info.Size()}, nil
}

// Delete implements Store.
func (l Local) Delete(ctx context.Context, names []string) map[string]error {
	failures := map[string]error{}
	for _, name := range names {
		err := ctx.Err()
		if err == nil {
			err = syscall.Unlink(l.Path(name))
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			failures[name] = err
		}
	}
	// Best effort: a deletion that a power cut undoes is done again by the next run.
	_ = durable.SyncDir(l.Dir)
	return failures
}

// DeleteFolder implements Store.
func (l Local) DeleteFolder(ctx context.Context, folder, last string) (int64, error) {
	root, err := os.Lstat(l.Path(folder))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	var size int64
	err = filepath.Walk(l.Path(folder), func(path string, info fs.FileInfo, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case info.IsDir() && info.Sys().(*syscall.Stat_t).Dev != root.Sys().(*syscall.Stat_t).Dev:
			return fmt.Errorf("%s is a mount point: unmount it first", path)
		case info.Mode().IsRegular():
			size += info.Size()
		}
		return ctx.Err()
	})
	if err != nil {
		return 0, err
	}
	entries, err := l.List(ctx, folder)
	for _, entry := range entries {
		if entry.Name != last && err == nil {
			err = os.RemoveAll(l.Path(folder + "/" + entry.Name))
		}
	}
	if err != nil {
		return 0, err
	}
	return size, os.RemoveAll(l.Path(folder))
}

// KeepsDeleted implements Store.
func (Local) KeepsDeleted(context.Context) bool { return false }
