//go:build linux

package durable

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

func renameNoReplace(from, to string) error {
	return unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_NOREPLACE)
}

func startWriteBack(file *os.File, offset, length int64) {
	_ = unix.SyncFileRange(int(file.Fd()), offset, length, unix.SYNC_FILE_RANGE_WRITE) // only a hint
}

// Reserve allocates a new file's space in one piece, where the file system can.
func Reserve(file *os.File, size int64) { _ = unix.Fallocate(int(file.Fd()), 0, 0, size) }

// Evict writes a range out and drops it from the cache, so that the next read comes from the disk.
func Evict(file *os.File, offset, length int64) error {
	const writeAndWait = unix.SYNC_FILE_RANGE_WAIT_BEFORE | unix.SYNC_FILE_RANGE_WRITE | unix.SYNC_FILE_RANGE_WAIT_AFTER
	err := unix.SyncFileRange(int(file.Fd()), offset, length, writeAndWait)
	if errors.Is(err, errors.ErrUnsupported) {
		err = file.Sync()
	}
	_ = unix.Fadvise(int(file.Fd()), offset, length, unix.FADV_DONTNEED)
	return os.NewSyscallError("write out "+file.Name(), err)
}

// Exchange swaps two paths in one step. Where the file system cannot, it returns errors.ErrUnsupported.
func Exchange(a, b string) error {
	err := unix.Renameat2(unix.AT_FDCWD, a, unix.AT_FDCWD, b, unix.RENAME_EXCHANGE)
	if errors.Is(err, unix.EINVAL) {
		return errors.ErrUnsupported
	} else if err != nil {
		return &os.LinkError{Op: "exchange", Old: a, New: b, Err: err}
	}
	return syncBoth(a, b)
}
