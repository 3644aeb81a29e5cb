package integration

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"etcdops/internal/secret"
	"etcdops/internal/store"
	"etcdops/tests/lab"
)

// place is a folder p1 of either kind, with means to fill and inspect it that bypass the code under test.
type place struct {
	store store.Store
	args  args
	// put and files take names relative to the folder, so "../p11/x" is a neighbour.
	put   func(name string, content []byte)
	get   func(name string) []byte
	files func() []string
}

func localPlace(t *testing.T) place {
	root := t.TempDir()
	dir := filepath.Join(root, "p1")
	lab.Must(t, os.Mkdir(dir, 0o700))
	return place{
		store.Local{Dir: dir}, args{"dir": dir},
		func(name string, content []byte) { lab.WriteFile(t, dir, name, content) },
		func(name string) []byte { return lab.ReadFile(t, filepath.Join(dir, name)) },
		func() []string { return relative(lab.Files(t, root)) },
	}
}

func s3Place(t *testing.T, bucket *lab.Bucket) place {
	opened, err := store.OpenS3(store.S3Options{
		Bucket: bucket.Name, Folder: "/p1/", Endpoint: bucket.URL, AccessKey: secret.New(lab.AccessKey), SecretKey: secret.New(lab.SecretKey),
	}, time.Minute)
	require.NoError(t, err)
	return place{
		opened, bucket.Args().With(args{"s3_folder": "p1"}),
		func(name string, content []byte) { bucket.Put(path.Join("p1", name), content) },
		func(name string) []byte { return bucket.Get(path.Join("p1", name)) },
		func() []string { return relative(bucket.Keys()) },
	}
}

func relative(paths []string) []string {
	for i, name := range paths {
		paths[i] = strings.TrimPrefix("../"+name, "../p1/")
	}
	return paths
}

// inEveryStore runs each test in a fresh place of every kind.
func inEveryStore(t *testing.T, tests map[string]func(*testing.T, place)) {
	each(t, append(s3Servers(), "local"), func(t *testing.T, kind string) {
		newPlace := localPlace
		if kind != "local" {
			server := lab.StartS3(t, kind)
			newPlace = func(t *testing.T) place { return s3Place(t, server.NewBucket(t, false)) }
		}
		for name, test := range tests {
			t.Run(name, func(t *testing.T) { test(t, newPlace(t)) })
		}
	})
}

func TestStoreContract(t *testing.T) {
	inEveryStore(t, map[string]func(*testing.T, place){
		"lists direct children only": func(t *testing.T, p place) {
			for _, name := range []string{"a b+c=%20é", "sub/deep/x", "../p11/other", "../p1-x"} {
				p.put(name, []byte("123"))
			}
			entries, err := p.store.List(t.Context(), "")
			require.NoError(t, err)
			require.ElementsMatch(t, []store.Entry{{Name: "a b+c=%20é", Size: 3}, {Name: "sub", Type: store.Folder}}, entries)
			entries, err = p.store.List(t.Context(), "missing")
			require.NoError(t, err)
			require.Empty(t, entries)
		},
		"reads in order and out of it": func(t *testing.T, p place) {
			p.put("a", []byte("0123456789"))
			object, err := p.store.Open(t.Context(), "a")
			require.NoError(t, err)
			defer object.Close()
			end := make([]byte, 5)
			n, err := object.ReadAt(end, 7)
			require.Equal(t, io.EOF, err)
			require.Equal(t, "789", string(end[:n]))
			all, err := io.ReadAll(object)
			require.NoError(t, err)
			require.Equal(t, "0123456789", string(all))
			require.EqualValues(t, 10, object.Size())

			_, err = p.store.Open(t.Context(), "missing")
			require.ErrorIs(t, err, fs.ErrNotExist)
			_, err = p.store.Metadata(t.Context(), "missing")
			require.ErrorIs(t, err, fs.ErrNotExist)
		},
		"deletes what is named, across pages": func(t *testing.T, p place) {
			names := []string{"already-gone"}
			for i := range 1010 {
				names = append(names, fmt.Sprint("n", i))
				p.put(names[i+1], nil)
			}
			p.put("n", nil)
			entries, err := p.store.List(t.Context(), "")
			require.NoError(t, err)
			require.Len(t, entries, 1011)
			require.Empty(t, p.store.Delete(t.Context(), names))
			require.Equal(t, []string{"n"}, p.files())
			require.False(t, p.store.KeepsDeleted(t.Context()))
		},
		"names an upload only when it is committed": func(t *testing.T, p place) {
			for _, size := range []int{10, 16 << 20, 17<<20 + 1} {
				content, name := make([]byte, size), fmt.Sprint("a=", size)
				_, _ = rand.Read(content)
				for _, commit := range []bool{false, true} {
					upload, err := p.store.Create(t.Context(), name)
					require.NoError(t, err)
					_, err = upload.Write(content)
					require.NoError(t, err)
					require.NotContains(t, p.files(), name)
					if commit {
						require.NoError(t, upload.Commit())
					}
					upload.Abort()
				}
				require.True(t, bytes.Equal(content, p.get(name)))
			}
			unfinished, err := p.store.Unfinished(t.Context())
			require.NoError(t, err)
			require.Empty(t, unfinished)
			require.Len(t, p.files(), 3)
		},
		"deletes a folder, and not its namesake": func(t *testing.T, p place) {
			for _, name := range []string{"f/last", "f/member/wal/0", "f1/last"} {
				p.put(name, []byte("123"))
			}
			for _, want := range []int64{6, 0} {
				size, err := p.store.DeleteFolder(t.Context(), "f", "last")
				require.NoError(t, err)
				require.Equal(t, want, size)
			}
			require.Equal(t, []string{"f1/last"}, p.files())
		},
	})
}
