package datadir

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"etcdops/internal/durable"
)

// NewAside makes a folder inside dir for data that must not be deleted. It is inside because dir may be a mount point.
func NewAside(dir string) (string, error) {
	aside, err := os.MkdirTemp(dir, Prefix+"previous-"+time.Now().UTC().Format("20060102T150405Z")+"-")
	if err != nil {
		return "", err
	}
	return aside, durable.SyncDir(dir)
}

// SetAside moves the state in a data or WAL directory out of etcd's sight, and returns where to, or "" if there was none.
// That folder is a whole directory of the same kind.
func SetAside(dir string) (string, error) {
	if dir == "" || !HoldsData(dir) {
		return "", nil
	}
	names, err := Entries(dir)
	if err != nil {
		return "", err
	}
	aside, err := NewAside(dir)
	for _, name := range names {
		switch from, to := filepath.Join(dir, name), filepath.Join(aside, name); {
		case err != nil:
		case name == Member:
			err = leaveEmpty(from, to)
		case isWAL(name):
			err = durable.RenameNew(from, to)
		}
	}
	return aside, err
}

// leaveEmpty renames the member folder and leaves an empty one, without which a move's bind would not mount after a reboot.
func leaveEmpty(from, to string) error {
	if err := makeLike(to, from); err != nil {
		return err
	}
	if err := durable.Exchange(from, to); !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	if err := errors.Join(os.Remove(to), durable.RenameNew(from, to)); err != nil {
		return err
	}
	return makeLike(from, to)
}

func makeLike(path, model string) error {
	if err := durable.MkdirAll(path, 0o700); err != nil {
		return err
	}
	return Adopt(path, model)
}
