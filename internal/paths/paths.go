// Package paths answers questions about paths that may not exist yet. They must be absolute and clean.
package paths

import (
	"os"
	"path/filepath"
	"strings"
)

// RootEnv names a folder that stands for / when an installation is looked for, as in a container that mounts its host.
const RootEnv = "ETCDOPS_HOST_ROOT"

// Exists is true for a link too, wherever it leads.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Existing returns path or else its nearest parent that exists.
func Existing(path string) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Stat(path); err == nil {
			break
		}
	}
	return path
}

// Real resolves the links in as much of path as exists.
func Real(path string) string {
	existing := Existing(path)
	resolved, err := filepath.EvalSymlinks(existing)
	if err != nil {
		return path
	}
	return filepath.Join(resolved, strings.TrimPrefix(path, existing))
}

// Within reports whether path is dir or lies below it.
func Within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}
