package datadir

import (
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
		if err == nil && (name == Member || isWAL(name)) {
			err = durable.RenameNew(filepath.Join(dir, name), filepath.Join(aside, name))
		}
	}
	return aside, err
}
