// Package mounts tells where file systems begin and how full they are.
package mounts

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/moby/sys/mountinfo"

	"etcdops/internal/paths"
	"etcdops/internal/textfile"
	"etcdops/internal/units"
)

// IsMountPoint is true for a bind mount too, and false for what does not exist.
func IsMountPoint(path string) bool {
	mounted, _ := mountinfo.Mounted(path)
	return mounted
}

// RefuseBelow fails if something is mounted inside dir, where a move would strand it and a removal would empty it.
func RefuseBelow(dir string) error {
	below, err := mountinfo.GetMounts(func(m *mountinfo.Info) (skip, stop bool) {
		return m.Mountpoint == dir || !paths.Within(m.Mountpoint, dir), false
	})
	if err == nil && len(below) > 0 {
		return fmt.Errorf("%s is a mount point inside %s: unmount it first", below[0].Mountpoint, dir)
	}
	return err
}

// SameFileSystem compares where two paths are, or would be.
func SameFileSystem(a, b string) bool {
	var first, second syscall.Stat_t
	return syscall.Stat(paths.Existing(a), &first) == nil && syscall.Stat(paths.Existing(b), &second) == nil && first.Dev == second.Dev
}

// CanRename reports whether a folder can take another path by a rename, which cannot leave its mount.
func CanRename(from, to string) bool {
	return mountOf(from) == mountOf(to) && SameFileSystem(from, to) && !IsMountPoint(from) && !IsMountPoint(to)
}

func mountOf(path string) string {
	for path != "/" && !IsMountPoint(path) {
		path = filepath.Dir(path)
	}
	return path
}

// RequireSpace fails unless the file system of path can take so many more bytes.
func RequireSpace(path string, needed int64) error {
	free, err := Free(path)
	if err == nil && free < needed {
		err = fmt.Errorf("there is not enough space for %s: %s is needed, and %s is free", path, units.Size(needed), units.Size(free))
	}
	return err
}

// Free leaves out the space that is reserved for root, since etcd may not be root.
func Free(path string) (int64, error) {
	var stat syscall.Statfs_t
	if err := syscall.Statfs(paths.Existing(path), &stat); err != nil {
		return 0, &os.PathError{Op: "statfs", Path: path, Err: err}
	}
	return int64(stat.Bavail) * int64(stat.Bsize), nil //nolint:unconvert // the types differ between systems
}

// RefuseUnmounted fails if fstab puts a file system at or above path that is not mounted.
func RefuseUnmounted(path string) error {
	table, _ := textfile.Read(filepath.Join(os.Getenv(paths.RootEnv), "/etc/fstab")) // without one, nothing is promised
	for line := range strings.Lines(string(table)) {
		fields := strings.Fields(line)
		if len(fields) < 3 || strings.HasPrefix(fields[0], "#") || !strings.HasPrefix(fields[1], "/") || slices.Contains(fields, "swap") {
			continue
		}
		if point := paths.Real(filepath.Clean(strings.ReplaceAll(fields[1], `\040`, " "))); paths.Within(path, point) && !IsMountPoint(point) {
			return fmt.Errorf("/etc/fstab has a file system at %s, but it is not mounted: mount it first", point)
		}
	}
	return nil
}
