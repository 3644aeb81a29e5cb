package restore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"go.etcd.io/etcd/server/v3/storage/wal"
	"go.uber.org/zap"

	"etcdops/internal/database"
	"etcdops/internal/datadir"
	"etcdops/internal/durable"
	"etcdops/internal/mounts"
	"etcdops/internal/snapfile"
	"etcdops/internal/store"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// headroom is for the WAL, which etcd allocates ahead, and for the database's first growth.
const headroom = 160 << 20

// Plain is a verified snapshot as a plain file on this host.
type Plain struct {
	database.Facts
	Path, SHA256 string
	Size         int64
}

func (s *Source) isPlainFile() bool {
	return s.store.Kind() == store.KindLocal && snapfile.IsPlain(s.store.Path(s.name))
}

// Unpack writes the plain snapshot into scratch, a folder that exists, and verifies it.
func (s *Source) Unpack(ctx context.Context, t *task.Task, scratch string) (Plain, error) {
	free, err := mounts.Free(scratch)
	if err != nil {
		return Plain{}, err
	}
	file, err := os.OpenFile(filepath.Join(scratch, "unpacked.db"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return Plain{}, err
	}
	defer file.Close()
	return s.examine(ctx, t, file.Name(), &bounded{durable.NewWriter(file), free - min(free/10, headroom), scratch})
}

// examineInPlace verifies a plain local file where it lies.
func (s *Source) examineInPlace(ctx context.Context, t *task.Task) (Plain, error) {
	return s.examine(ctx, t, s.store.Path(s.name), io.Discard)
}

// examine passes the plain bytes to out, and then expects them in the file at path.
func (s *Source) examine(ctx context.Context, t *task.Task, path string, out io.Writer) (plain Plain, err error) {
	t.Progress("Verifying %s", s.Path)
	if plain.SHA256, plain.Size, err = s.Verify(ctx, out); err != nil {
		return plain, err
	}
	plain.Path = path
	if plain.Facts, err = database.Read(path); err == nil {
		err = database.Check(path)
	}
	if err != nil {
		return plain, fmt.Errorf("cannot use %s: %w", s.Path, err)
	}
	if s.DataDir != "" {
		warnOfUnapplied(t, s.DataDir, plain.Applied)
	}
	return plain, nil
}

// Verify reads the snapshot through, passes its plain bytes to out, and returns its checksum and size.
func (s *Source) Verify(ctx context.Context, out io.Writer) (sum string, size int64, err error) {
	if s.DataDir != "" {
		lock, err := datadir.Acquire(s.DataDir)
		if err != nil {
			return "", 0, err
		}
		defer lock.Release()
	}
	object, err := s.store.Open(ctx, s.name)
	if err != nil {
		return "", 0, err
	}
	defer object.Close()
	checksum := snapfile.NewChecksum()
	// Unpacking takes one core, and hashing and writing the other.
	pipe := snapfile.NewPipe(io.MultiWriter(checksum, out))
	if err = cmp.Or(s.unpacker.Unpack(ctx, pipe, object), pipe.Close()); err == nil {
		sum, err = checksum.Verify()
	}
	// A bare database cannot vouch for itself, so the caller must: by naming a member's own, or its SHA-256.
	if errors.Is(err, snapfile.ErrNoChecksum) {
		if sum = checksum.OfWhole(); s.DataDir != "" || s.pinned != "" {
			err = nil
		} else {
			err = fmt.Errorf("%w. It may be cut short; if you know that it is whole, give its SHA-256 as sha256", err)
		}
	}
	switch {
	case err != nil:
		return "", 0, fmt.Errorf("cannot use %s: %w", s.Path, err)
	case s.pinned != "" && s.pinned != sum:
		return "", 0, fmt.Errorf("%s has the checksum %s, but sha256 is %s: it is another snapshot", s.Path, sum, s.pinned)
	}
	return sum, checksum.Size(), nil
}

// bounded stops before the disk is full, which a running etcd may share.
type bounded struct {
	out  io.Writer
	left int64
	dir  string
}

func (b *bounded) Write(p []byte) (int, error) {
	if b.left -= int64(len(p)); b.left < 0 {
		return 0, fmt.Errorf("there is not enough space in %s to unpack it", b.dir)
	}
	return b.out.Write(p)
}

// warnOfUnapplied tells of writes that a crashed member has only in its WAL, which a restore does not read.
func warnOfUnapplied(t *task.Task, dir string, applied uint64) {
	walDir := filepath.Join(dir, datadir.Member, "wal")
	starts, err := wal.ValidSnapshotEntries(zap.NewNop(), walDir)
	if err != nil || len(starts) == 0 {
		return
	}
	if state, err := wal.Verify(zap.NewNop(), walDir, starts[len(starts)-1]); err == nil && state.Commit > applied {
		t.Warn("The member in %s did not stop cleanly, and its database lacks %s of its log. To keep those, start that etcd once, stop it, and restore again.",
			dir, units.Count(int(state.Commit-applied), "record"))
	}
}
