// Package hostfile brings a file to a wanted state, and reports that to the task. In check mode it only reports.
package hostfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"etcdops/internal/durable"
	"etcdops/internal/task"
)

// File is a file of ours. One that others may not read is taken to hold secrets, and its content is never shown.
type File struct {
	Path    string
	Content string
	Mode    fs.FileMode
}

// Ensure writes the file unless it is already so, and reports whether it was not.
func Ensure(t *task.Task, file File) (bool, error) {
	old, err := os.ReadFile(file.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if info, err := os.Lstat(file.Path); err == nil && info.Mode() == file.Mode && string(old) == file.Content {
		return false, nil
	}
	if !t.Check {
		if err := durable.MkdirAll(filepath.Dir(file.Path), 0o755); err != nil {
			return false, err
		}
		if err := durable.WriteFile(file.Path, file.Content, file.Mode); err != nil {
			return false, err
		}
	}
	t.Changed()
	if file.Mode&0o004 != 0 && utf8.ValidString(file.Content) {
		t.Diff(file.Path, string(old), file.Content)
	} else {
		t.Diff(file.Path, "", "(written; the content is not shown)\n")
	}
	return true, nil
}

// EnsureDir makes a folder that is missing. One that exists keeps its mode.
func EnsureDir(t *task.Task, path string, mode fs.FileMode) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil
	}
	if !t.Check {
		if err := durable.MkdirAll(path, mode); err != nil {
			return err
		}
	}
	t.Changed()
	return nil
}

// Remove deletes a file, a link or an empty folder, and reports whether it was there.
func Remove(t *task.Task, path string) (bool, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if !t.Check {
		if err := durable.Remove(path); err != nil {
			return false, err
		}
	}
	t.Changed()
	t.Diff(path, "(present)\n", "")
	return true, nil
}
