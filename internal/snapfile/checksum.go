// Package snapfile reads and writes the bytes of a snapshot: its checksum, and the compression and encryption around it.
package snapfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
)

// ErrDamaged marks content that is known to be useless. Any other error leaves that open.
var ErrDamaged = errors.New("damaged")

// ErrNoChecksum marks a whole database without the checksum, such as a copy of member/snap/db.
var ErrNoChecksum = errors.New("it is a bare database file with no checksum, so it cannot be verified")

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrDamaged, fmt.Errorf(format, args...))
}

// Checksum checks, as a snapshot is written to it, the SHA-256 that etcd puts at its end.
type Checksum struct {
	hash hash.Hash
	head []byte
	// tail is the last bytes seen. They are not hashed until more follow, as they may be the checksum.
	tail []byte
	size int64
}

// NewChecksum returns a Checksum that has seen nothing.
func NewChecksum() *Checksum { return &Checksum{hash: sha256.New()} }

func (c *Checksum) Write(p []byte) (int, error) {
	c.size += int64(len(p))
	c.head = append(c.head, p[:min(len(p), boltHeaderSize-len(c.head))]...)
	body := max(len(p)-sha256.Size, 0)
	pushedOut := max(len(c.tail)+len(p)-body-sha256.Size, 0)
	c.hash.Write(c.tail[:pushedOut])
	c.hash.Write(p[:body])
	c.tail = append(append(c.tail[:0], c.tail[pushedOut:]...), p[body:]...)
	return len(p), nil
}

// Size is the number of bytes seen, the checksum included.
func (c *Checksum) Size() int64 { return c.size }

// Verify returns the checksum in hexadecimal, if it is right.
func (c *Checksum) Verify() (string, error) {
	switch needed, isDatabase := c.databaseSize(); {
	case c.size > sha256.Size && bytes.Equal(c.hash.Sum(nil), c.tail):
		return hex.EncodeToString(c.tail), nil
	case c.size == 0:
		return "", damaged("it is empty")
	case !isDatabase:
		return "", damaged("it is not an etcd snapshot")
	case c.size%512 == sha256.Size && c.size > needed:
		return "", damaged("its checksum does not match")
	case c.size%512 == 0 && c.size >= needed:
		return "", ErrNoChecksum
	}
	return "", damaged("it is cut short")
}

// WithoutChecksum is the size of the database in a plain snapshot, which may be a bare one.
func WithoutChecksum(size int64) int64 { return size - size%512 }

// Offsets in bbolt's first meta page.
const (
	boltMagic      = 0xED0CDAED
	boltMagicAt    = 16
	boltPageSizeAt = 24
	boltPagesAt    = 56
	boltHeaderSize = 64
)

// databaseSize is the least that the database's header says it holds.
func (c *Checksum) databaseSize() (int64, bool) {
	order := binary.LittleEndian
	if len(c.head) < boltHeaderSize || order.Uint32(c.head[boltMagicAt:]) != boltMagic {
		return 0, false
	}
	return int64(order.Uint32(c.head[boltPageSizeAt:])) * int64(order.Uint64(c.head[boltPagesAt:])), true
}

// OfWhole is the SHA-256 of all the bytes, for a database that has no checksum. It must be the last call.
func (c *Checksum) OfWhole() string {
	c.hash.Write(c.tail)
	return hex.EncodeToString(c.hash.Sum(nil))
}

// IsPlain reports whether a file starts as a database does, with nothing around it.
func IsPlain(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	c := NewChecksum()
	_, _ = io.CopyN(c, file, boltHeaderSize)
	_, isDatabase := c.databaseSize()
	return isDatabase
}
