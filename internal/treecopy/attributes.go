package treecopy

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// Linux's limit for an attribute's value, and for the list of names.
const xattrLimit = 64 << 10

// Attributes gives to the owner, extended attributes, mode and times of from. Links are not followed.
func Attributes(from, to string) error {
	var stat unix.Stat_t
	if err := unix.Lstat(from, &stat); err != nil {
		return &fs.PathError{Op: "lstat", Path: from, Err: err}
	}
	if err := Ownership(from, to); err != nil {
		return err
	}
	if err := unix.UtimesNanoAt(unix.AT_FDCWD, to, []unix.Timespec{stat.Atim, stat.Mtim}, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		return &fs.PathError{Op: "set the times of", Path: to, Err: err}
	}
	return nil
}

// Ownership is Attributes without the times.
func Ownership(from, to string) error {
	info, err := os.Lstat(from)
	if err != nil {
		return err
	}
	owner := info.Sys().(*syscall.Stat_t)
	// In this order, because a change of owner clears capabilities and the set-ID bits.
	if err := os.Lchown(to, int(owner.Uid), int(owner.Gid)); err != nil {
		return err
	}
	if err := copyXattrs(from, to); err != nil || info.Mode()&fs.ModeSymlink != 0 {
		return err
	}
	return os.Chmod(to, info.Mode())
}

func copyXattrs(from, to string) error {
	buffer := make([]byte, xattrLimit)
	n, err := unix.Llistxattr(from, buffer)
	if errors.Is(err, unix.ENOTSUP) {
		return nil
	} else if err != nil {
		return &fs.PathError{Op: "list the attributes of", Path: from, Err: err}
	}
	for _, name := range strings.FieldsFunc(string(buffer[:n]), func(r rune) bool { return r == 0 }) {
		if n, err = unix.Lgetxattr(from, name, buffer); err == nil {
			err = unix.Lsetxattr(to, name, buffer[:n], 0)
		}
		if err != nil {
			return fmt.Errorf("cannot keep the extended attribute %s of %s: %w", name, from, err)
		}
	}
	return nil
}
