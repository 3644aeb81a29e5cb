package database

import (
	"errors"

	bolt "go.etcd.io/bbolt"
)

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

// membership is the buckets that say who belongs, and once belonged, to the cluster.
var membership = []string{"members", "members_removed"}

// CreateBlank writes a database with no keys and no members, which etcdutl takes for a snapshot.
func CreateBlank(path string) error {
	return open(path, false, func(tx *bolt.Tx) (err error) {
		for _, name := range append([]string{"key", "meta"}, membership...) {
			_, failure := tx.CreateBucket([]byte(name))
			err = errors.Join(err, failure)
		}
		return err
	})
}

// Graft drops the membership of the database at path, and gives it every entry of the one at from. It does not sync.
func Graft(path, from string) error {
	return open(from, true, func(source *bolt.Tx) error {
		return open(path, false, func(tx *bolt.Tx) error {
			for _, name := range membership {
				if tx.Bucket([]byte(name)) == nil {
					continue
				}
				if err := tx.DeleteBucket([]byte(name)); err != nil {
					return err
				}
			}
			return source.ForEach(func(name []byte, entries *bolt.Bucket) error {
				bucket, err := tx.CreateBucketIfNotExists(name)
				if err != nil {
					return err
				}
				return entries.ForEach(bucket.Put)
			})
		})
	})
}
