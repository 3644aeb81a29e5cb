// Package database reads and edits etcd's database file, with no etcd.
package database

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Facts are what a database says of itself.
type Facts struct {
	// Revision is the greater of the last key's and the compaction's.
	Revision int64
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
		facts.Applied = leading(get(tx, "meta", "consistent_index"))
		facts.Revision = max(1, int64(leading(last)), int64(leading(get(tx, "meta", "finishedCompactRev"))), int64(leading(get(tx, "meta", "scheduledCompactRev"))))
		for _, key := range versionKeys {
			if v := ParseVersion(string(get(tx, key[0], key[1]))); v.After(facts.Version) {
				facts.Version = v
			}
		}
		return nil
	})
	return facts, err
}

// Check walks every key. A member can serve a damaged database under a right checksum, and
// bbolt, once it opens that for writing, ends the process from a goroutine of its own.
func Check(path string) error {
	return open(path, true, func(tx *bolt.Tx) error {
		return tx.ForEach(func(name []byte, bucket *bolt.Bucket) error {
			var previous []byte
			finder := bucket.Cursor()
			return bucket.ForEach(func(key, _ []byte) error {
				if found, _ := finder.Seek(key); bytes.Compare(previous, key) >= 0 || !bytes.Equal(found, key) {
					return fmt.Errorf("the database is damaged: the entries of %q are out of order", name)
				}
				previous = key
				return nil
			})
		})
	})
}
