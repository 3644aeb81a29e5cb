// Package treecopy copies a folder's content, and proves the copy by reading it back from the disk.
package treecopy

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"etcdops/internal/durable"
)

// Tree is some of the entries of a folder, with all that is below them.
type Tree struct {
	Dir   string
	Names []string
}

// Walk visits each entry, parents first, with its path below Dir.
func (t Tree) Walk(visit func(name string, info fs.FileInfo) error) error {
	for _, top := range t.Names {
		err := filepath.Walk(filepath.Join(t.Dir, top), func(path string, info fs.FileInfo, err error) error {
			if err != nil {
				return err
			}
			name, _ := filepath.Rel(t.Dir, path)
			return visit(name, info)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Digest sums up the names and the content, so that a later change shows.
func (t Tree) Digest(ctx context.Context) (string, error) { return t.pass(ctx, "") }

// CopyTo copies into an empty folder, with every attribute. It returns the Digest, once all is verified and synced.
func (t Tree) CopyTo(ctx context.Context, dir string) (string, error) { return t.pass(ctx, dir) }

func (t Tree) pass(ctx context.Context, into string) (string, error) {
	digest, files := sha256.New(), newFileCopier()
	var done []string
	err := t.Walk(func(name string, info fs.FileInfo) (err error) {
		from, to, content := filepath.Join(t.Dir, name), "", ""
		if into != "" {
			to, done = filepath.Join(into, name), append(done, name)
		}
		switch {
		case info.Mode().IsRegular():
			content, err = files.copy(ctx, from, to, info.Size())
		case info.Mode()&fs.ModeSymlink != 0:
			if content, err = os.Readlink(from); err == nil && to != "" {
				err = os.Symlink(content, to)
			}
		case !info.IsDir():
			err = fmt.Errorf("%s is a socket, a pipe or a device, which is not copied: remove it first", from)
		case to != "":
			err = os.Mkdir(to, 0o700)
		}
		fmt.Fprintf(digest, "%q %s %q\n", name, info.Mode().Type(), content)
		return err
	})
	// Children first, since they change their folder's time.
	for _, name := range slices.Backward(done) {
		to := filepath.Join(into, name)
		if err == nil {
			err = Attributes(filepath.Join(t.Dir, name), to)
		}
		if info, statErr := os.Lstat(to); err == nil && statErr == nil && info.Mode()&fs.ModeSymlink == 0 {
			err = durable.SyncDir(to) // it syncs a file just as well
		}
	}
	if err == nil && into != "" {
		err = durable.SyncDir(into)
	}
	return fmt.Sprintf("%x", digest.Sum(nil)), err
}
