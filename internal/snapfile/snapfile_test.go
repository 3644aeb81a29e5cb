package snapfile

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"filippo.io/age"
	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"etcdops/internal/proptest"
)

// sample has a database's header and a right checksum. The integration tests use real snapshots.
func sample() (content []byte, sum string) {
	database := make([]byte, 8*4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(database[4096:])
	binary.LittleEndian.PutUint32(database[boltMagicAt:], boltMagic)
	binary.LittleEndian.PutUint32(database[boltPageSizeAt:], 4096)
	binary.LittleEndian.PutUint64(database[boltPagesAt:], 8)
	digest := sha256.Sum256(database)
	return append(database, digest[:]...), fmt.Sprintf("%x", digest)
}

func through(t *testing.T, content []byte, open func(io.Writer) (io.Writer, io.Closer, error)) []byte {
	var out bytes.Buffer
	writer, closer, err := open(&out)
	require.NoError(t, err)
	_, err = writer.Write(content)
	require.NoError(t, errors.Join(err, closer.Close()))
	return out.Bytes()
}

func wrappings(t *testing.T, plain []byte, key *age.X25519Identity) map[string][]byte {
	all := map[string][]byte{"plain": plain}
	all["gzip"] = through(t, plain, func(out io.Writer) (io.Writer, io.Closer, error) { w := gzip.NewWriter(out); return w, w, nil })
	all["zstd"] = through(t, plain, func(out io.Writer) (io.Writer, io.Closer, error) { w, err := zstd.NewWriter(out); return w, w, err })
	all["zip"] = through(t, plain, func(out io.Writer) (io.Writer, io.Closer, error) {
		archive := zip.NewWriter(out)
		w, err := archive.Create("/var/lib/rancher/k3s/server/db/snapshots/x")
		return w, archive, err
	})
	for _, inner := range []string{"plain", "zstd"} {
		all["age of "+inner] = through(t, all[inner], func(out io.Writer) (io.Writer, io.Closer, error) {
			w, err := age.Encrypt(out, key.Recipient())
			return w, w, err
		})
	}
	return all
}

type failing struct{ *bytes.Reader }

var errDisk = errors.New("input/output error")

func (failing) ReadAt([]byte, int64) (int, error) { return 0, errDisk }

func TestEveryWrapping(t *testing.T) {
	plain, sum := sample()
	key, err := age.GenerateX25519Identity()
	require.NoError(t, err)
	unpacker := Unpacker{[]age.Identity{key}, DefaultLimit}
	for name, content := range wrappings(t, plain, key) {
		got, err := unpacker.Verify(t.Context(), bytes.NewReader(content))
		require.NoError(t, err, name)
		require.Equal(t, sum, got, name)

		flipped := bytes.Clone(content)
		flipped[len(flipped)/2] ^= 1
		for _, bad := range [][]byte{flipped, content[:len(content)/2], content[:len(content)-1], content[:4096], nil} {
			_, err = unpacker.Verify(t.Context(), bytes.NewReader(bad))
			require.ErrorIs(t, err, ErrDamaged, "%s of %d bytes", name, len(bad))
		}

		_, err = unpacker.Verify(t.Context(), failing{bytes.NewReader(content)})
		require.Equal(t, errDisk, err, name)
		_, err = Unpacker{unpacker.Identities, 1000}.Verify(t.Context(), bytes.NewReader(content))
		require.ErrorContains(t, err, "limit", name)
		require.NotErrorIs(t, err, ErrDamaged)
	}
}

func TestWhatCannotBeCheckedIsNotCalledDamaged(t *testing.T) {
	plain, _ := sample()
	key, _ := age.GenerateX25519Identity()
	other, _ := age.GenerateX25519Identity()
	for want, content := range map[string][]byte{
		"none of the keys": wrappings(t, plain, other)["age of zstd"],
		"no checksum":      plain[:len(plain)-sha256.Size],
		"(xz)":             []byte("\xfd7zXZ\x00 and more"),
	} {
		_, err := Unpacker{[]age.Identity{key}, DefaultLimit}.Verify(t.Context(), bytes.NewReader(content))
		require.ErrorContains(t, err, want)
		require.NotErrorIs(t, err, ErrDamaged)
	}
}

func TestTheChecksumDoesNotDependOnTheChunks(t *testing.T) {
	plain, sum := sample()
	proptest.Check(t, func(t *rapid.T) {
		checksum, rest := NewChecksum(), plain[len(plain)-200:]
		_, _ = checksum.Write(plain[:len(plain)-200])
		for len(rest) > 0 {
			n := rapid.IntRange(1, min(70, len(rest))).Draw(t, "chunk")
			_, _ = checksum.Write(rest[:n])
			rest = rest[n:]
		}
		got, err := checksum.Verify()
		require.NoError(t, err)
		require.Equal(t, sum, got)
	})
}

func TestIdentityFiles(t *testing.T) {
	key, _ := age.GenerateX25519Identity()
	path := filepath.Join(t.TempDir(), "key")
	require.NoError(t, os.WriteFile(path, []byte("\ufeff# created\r\n  "+key.String()+" \r\n"), 0o600))
	identities, err := ReadIdentities(path)
	require.NoError(t, err)
	require.Len(t, identities, 1)

	require.NoError(t, os.WriteFile(path, []byte(key.String()[:50]), 0o600))
	_, err = ReadIdentities(path)
	require.ErrorContains(t, err, "line 1")
	require.NotContains(t, err.Error(), key.String()[20:40])
}
