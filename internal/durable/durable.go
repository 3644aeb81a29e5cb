// Package durable changes files so that a power cut leaves either the old state or the new.
package durable

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
)

// SyncDir makes the creations, renames and removals in a folder permanent.
func SyncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// MkdirAll creates a folder and its parents, and syncs each new entry.
func MkdirAll(path string, mode fs.FileMode) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil
	}
	parent := filepath.Dir(path)
	// Parents stay open to others: the mode protects the folder that was asked for.
	if err := MkdirAll(parent, 0o755); err != nil {
		return err
	}
	if err := os.MkdirAll(path, mode); err != nil {
		return err
	}
	return SyncDir(parent)
}

// WriteFile replaces a file in one step.
func WriteFile(path, content string, mode fs.FileMode) error {
	return Replace(path, strings.NewReader(content), func(file *os.File) error { return file.Chmod(mode) })
}

// Replace writes content beside path, lets prepare set its attributes, and renames it over path.
// The temporary name starts with a dot, which the kubelet and systemd pass over.
func Replace(path string, content io.Reader, prepare func(*os.File) error) error {
	dir, prefix := filepath.Dir(path), "."+filepath.Base(path)+"."
	removeAbandoned(dir, prefix)
	file, err := os.CreateTemp(dir, prefix+"*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX) // where there are no locks, nothing is removed either
	_, err = io.Copy(file, content)
	if err = errors.Join(err, prepare(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return Rename(file.Name(), path)
}

// removeAbandoned deletes what a killed Replace left, which may be a copy of a file with secrets.
func removeAbandoned(dir, prefix string) {
	isTemporary := regexp.MustCompile(`^\d+\.tmp$`).MatchString
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if rest, ok := strings.CutPrefix(entry.Name(), prefix); ok && isTemporary(rest) && entry.Type().IsRegular() {
			path := filepath.Join(dir, entry.Name())
			_ = IfUnlocked(path, func() error { return os.Remove(path) })
		}
	}
}

// IfUnlocked runs action unless a process holds the file's lock, as one does that is still writing it.
func IfUnlocked(path string, action func() error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB); err != nil {
		return err
	}
	return action()
}

// Rename renames, and syncs both folders.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return syncBoth(from, to)
}

// RenameFolder is Rename that may replace an empty folder, which os.Rename refuses to.
func RenameFolder(from, to string) error {
	if err := syscall.Rename(from, to); err != nil {
		return &os.LinkError{Op: "rename", Old: from, New: to, Err: err}
	}
	return syncBoth(from, to)
}

func syncBoth(a, b string) error {
	if filepath.Dir(a) == filepath.Dir(b) {
		return SyncDir(filepath.Dir(a))
	}
	return errors.Join(SyncDir(filepath.Dir(a)), SyncDir(filepath.Dir(b)))
}

// Remove removes a file, a link or an empty folder. One that is already gone is no error.
func Remove(path string) error {
	if err := os.Remove(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return SyncDir(filepath.Dir(path))
}

// RenameNew is Rename for a target that must not exist.
func RenameNew(from, to string) error {
	err := renameNoReplace(from, to)
	if errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) { // NFS and others lack the flag
		if _, err = os.Lstat(to); errors.Is(err, fs.ErrNotExist) {
			return Rename(from, to)
		}
		err = cmp.Or(err, fs.ErrExist)
	}
	if err != nil {
		return &os.LinkError{Op: "rename", Old: from, New: to, Err: err}
	}
	return syncBoth(from, to)
}
