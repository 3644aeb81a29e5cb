package restore

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"etcdops/internal/datadir"
	"etcdops/internal/task"
)

func write(t *testing.T, path string, content []byte) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, content, 0o600))
}

func TestAReleasedMarkerIsRemembered(t *testing.T) {
	fixture, err := os.ReadFile("testdata/marker-v1.json")
	require.NoError(t, err)
	r := Request{DataDir: t.TempDir(), Identity: Identity{Name: "node1", PeerURLs: []string{"https://10.20.0.1:2380"}, Bump: 1e9}}
	write(t, r.DataDir+"/member/etcdops-restore.json", fixture)
	require.NoError(t, r.validate())
	done, err := r.isDone(t.Context(), &Source{pinned: "5a1e"})
	require.NoError(t, err)
	require.EqualValues(t, 4000, done.Revision)
	// Members that different releases restored must agree on the cluster.
	require.Equal(t, "etcdops-5a1e-1000000000", done.token(done.SHA256))
}

// The swap has no deferred steps, so a panic leaves what a power cut would.
func TestASwapThatIsCutShortLeavesTheOldDataWhole(t *testing.T) {
	t.Cleanup(func() { checkpoint = func(string) {} })
	for at, separateWAL := range map[string]bool{"built": false, "waiting": false, "exchanged": false, "aside": true} {
		r, newWAL := Request{DataDir: t.TempDir()}, ""
		write(t, datadir.Database(r.DataDir), []byte("old"))
		newData := filepath.Join(r.DataDir, staging, "data")
		if separateWAL {
			r.WALDir, newWAL = t.TempDir(), t.TempDir()
			write(t, r.WALDir+"/0-0.wal", []byte("old"))
			write(t, newWAL+"/0-0.wal", []byte("new"))
		}
		for _, isCut := range []bool{true, false} {
			require.NoError(t, os.RemoveAll(filepath.Dir(newData)))
			write(t, datadir.Database(newData), []byte("new"))
			checkpoint = func(name string) {
				if isCut && name == at {
					panic("power cut")
				}
			}
			swap := func() {
				_, err := r.swap(&task.Task{}, newData, newWAL)
				require.NoError(t, err)
			}
			if isCut {
				require.Panics(t, swap, at)
				require.Equal(t, !separateWAL, datadir.HoldsData(r.DataDir), at)
			} else {
				swap()
			}
		}
		aside, _ := filepath.Glob(datadir.Database(r.DataDir + "/.etcdops-previous-*"))
		var contents []string
		for _, path := range append(aside, datadir.Database(r.DataDir)) {
			content, err := os.ReadFile(path)
			require.NoError(t, err)
			contents = append(contents, string(content))
		}
		require.Contains(t, contents, "old", at)
		require.Equal(t, "new", contents[len(contents)-1], at)
	}
}
