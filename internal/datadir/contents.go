package datadir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Member is the folder in which etcd keeps all of its state.
const Member = "member"

// Prefix starts the name of all that we put in a data directory. Later releases must know these names.
const Prefix = ".etcdops-"

// Entries lists a folder, without the lost+found of a file system's root. A missing folder is empty.
func Entries(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, entry := range entries {
		if entry.Name() != "lost+found" {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// HoldsData reports whether dir is an etcd's data directory, or its separate WAL directory.
func HoldsData(dir string) bool {
	for _, sign := range []string{"snap", "wal"} {
		if _, err := os.Lstat(filepath.Join(dir, Member, sign)); err == nil {
			return true
		}
	}
	names, _ := Entries(dir)
	return slices.ContainsFunc(names, isWAL)
}

// Both are exact, since they decide what a removal may delete: a home folder has a .etcdops-<uid> too.
var (
	isWAL = regexp.MustCompile(`^[0-9a-f]+-[0-9a-f]+\.wal$`).MatchString
	// IsOurs reports whether a name is that of a folder which we make in a data directory.
	IsOurs = regexp.MustCompile(`^\.etcdops-(incoming|trash|restore|undone|check-.+|previous(-.+)?)$`).MatchString
)

// IsEtcds reports whether an entry of a data or WAL directory is one that etcd, k3s or we put there.
func IsEtcds(name string) bool {
	return slices.Contains([]string{Member, "proxy", "config", "name", "tombstone", "0.tmp", "1.tmp"}, name) ||
		isWAL(strings.TrimSuffix(name, ".broken")) || IsOurs(name)
}

// Same reports whether two paths lead to one folder, as through a link or a bind.
func Same(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
