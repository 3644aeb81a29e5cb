package treecopy

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"

	"etcdops/internal/durable"
)

// The digest depends on chunkSize, and a journal may hold one: it must not change. Several workers keep the disk busy.
const (
	chunkSize = 4 << 20
	workers   = 4
)

type fileCopier struct{ buffers [workers][]byte }

func newFileCopier() *fileCopier {
	var c fileCopier
	for i := range c.buffers {
		c.buffers[i] = make([]byte, 2*chunkSize)
	}
	return &c
}

// copy returns a digest of the file's content. With to empty it only reads.
func (c *fileCopier) copy(ctx context.Context, from, to string, size int64) (string, error) {
	source, err := os.Open(from)
	if err != nil {
		return "", err
	}
	defer source.Close()
	var target *os.File
	if to != "" {
		if target, err = os.OpenFile(to, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
			return "", err
		}
		defer target.Close()
		durable.Reserve(target, size)
	}
	var next atomic.Int64
	var sum atomic.Uint64
	group, ctx := errgroup.WithContext(ctx)
	for _, buffer := range c.buffers {
		group.Go(func() error {
			for offset := next.Add(chunkSize) - chunkSize; offset < size && ctx.Err() == nil; offset = next.Add(chunkSize) - chunkSize {
				n := min(chunkSize, size-offset)
				chunk := buffer[:n]
				if _, err := source.ReadAt(chunk, offset); err != nil {
					return fmt.Errorf("cannot read %s: %w", from, err)
				}
				hash := xxhash.NewWithSeed(uint64(offset))
				_, _ = hash.Write(chunk)
				sum.Add(hash.Sum64())
				if target != nil {
					if err := writeVerified(target, offset, chunk, buffer[chunkSize:chunkSize+n]); err != nil {
						return err
					}
				}
			}
			return ctx.Err()
		})
	}
	if err = group.Wait(); err == nil && target != nil {
		err = target.Sync()
	}
	return fmt.Sprint(size, " ", sum.Load()), err
}

func writeVerified(target *os.File, offset int64, chunk, readBack []byte) error {
	if _, err := target.WriteAt(chunk, offset); err != nil {
		return err
	}
	if err := durable.Evict(target, offset, int64(len(chunk))); err != nil {
		return err
	}
	if _, err := target.ReadAt(readBack, offset); err != nil {
		return fmt.Errorf("cannot read %s back: %w", target.Name(), err)
	}
	if !bytes.Equal(chunk, readBack) {
		return fmt.Errorf("%s reads back differently at byte %d: the disk is faulty", target.Name(), offset)
	}
	return nil
}
