// Package database reads a few facts from etcd's database file, with no etcd.
package database

import (
	"encoding/binary"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Facts are what a database says of itself.
type Facts struct {
	// Revision is the greater of LastKey and the compaction's.
	Revision, LastKey int64
	// Applied is the index of the last log entry that it holds.
	Applied uint64
	// Version is that of the cluster which wrote it.
	Version Version
}

// Version is etcd's major and minor version. The zero value is unknown.
type Version struct{ Major, Minor int }

// ParseVersion reads "3.6.17" and the like.
func ParseVersion(text string) (v Version) {
	_, _ = fmt.Sscanf(text, "%d.%d", &v.Major, &v.Minor)
	return v
}

// After reports whether v is the newer.
func (v Version) After(other Version) bool {
	return v.Major > other.Major || (v.Major == other.Major && v.Minor > other.Minor)
}

func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

var versionKeys = [][2]string{{"cluster", "clusterVersion"}, {"meta", "storageVersion"}}

func open(path string, readOnly bool, use func(*bolt.Tx) error) (err error) {
	// bbolt panics on a damaged file, or faults in its mapping.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the database is damaged: %v", fault)
		}
	}()
	db, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: readOnly, Timeout: time.Second, NoFreelistSync: true, NoSync: true})
	if err != nil {
		return fmt.Errorf("cannot open the database: %w", err)
	}
	defer db.Close()
	if readOnly {
		return db.View(use)
	}
	return db.Update(use)
}

func get(tx *bolt.Tx, bucket, key string) []byte {
	if b := tx.Bucket([]byte(bucket)); b != nil {
		return b.Get([]byte(key))
	}
	return nil
}

func leading(value []byte) uint64 {
	if len(value) < 8 {
		return 0
	}
	return binary.BigEndian.Uint64(value)
}

// Read returns the facts of a database or a plain snapshot that nothing has open.
func Read(path string) (facts Facts, err error) {
	err = open(path, true, func(tx *bolt.Tx) error {
		keys := tx.Bucket([]byte("key"))
		if keys == nil {
			return errors.New("it is not an etcd database")
		}
		last, _ := keys.Cursor().Last()
		facts.LastKey, facts.Applied = int64(leading(last)), leading(get(tx, "meta", "consistent_index"))
		facts.Revision = max(1, facts.LastKey, int64(leading(get(tx, "meta", "finishedCompactRev"))), int64(leading(get(tx, "meta", "scheduledCompactRev"))))
		for _, key := range versionKeys {
			if v := ParseVersion(string(get(tx, key[0], key[1]))); v.After(facts.Version) {
				facts.Version = v
			}
		}
		return nil
	})
	return facts, err
}

// Relabel marks a scratch copy as written by another version. It changes nothing else.
func Relabel(path string, v Version) error {
	return open(path, false, func(tx *bolt.Tx) (err error) {
		for _, key := range versionKeys {
			if get(tx, key[0], key[1]) != nil {
				err = errors.Join(err, tx.Bucket([]byte(key[0])).Put([]byte(key[1]), []byte(v.String()+".0")))
			}
		}
		return err
	})
}
