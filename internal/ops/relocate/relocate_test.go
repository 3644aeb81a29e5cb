package relocate

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"etcdops/internal/datadir"
	"etcdops/internal/mounts"
	"etcdops/internal/paths"
	"etcdops/internal/task"
)

// doomed is a move in a process of its own, which is killed at a checkpoint: the one with this name, or the Nth.
type doomed struct {
	Move Move
	Name string
	Nth  int
}

func TestMain(m *testing.M) {
	var order doomed
	if json.Unmarshal([]byte(os.Getenv("DOOMED_MOVE")), &order) != nil {
		os.Exit(m.Run())
	}
	checkpoint = func(name string) {
		if order.Nth--; order.Nth == 0 || name == order.Name {
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			select {}
		}
	}
	if err := move(order.Move); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func move(m Move) error {
	plan, err := m.Plan()
	if err != nil {
		return err
	}
	return plan.Apply(context.Background(), &task.Task{})
}

func (d doomed) wasKilled(t *testing.T) bool {
	order, _ := json.Marshal(d)
	command := exec.Command(os.Args[0])
	command.Env = append(os.Environ(), "DOOMED_MOVE="+string(order))
	out, err := command.CombinedOutput()
	require.Empty(t, string(out))
	return err != nil
}

func write(t *testing.T, path, content string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o750))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o640))
}

// fill lays a directory out as k3s does, which has more than member in it.
func fill(t *testing.T, dir string) {
	for name, content := range map[string]string{"member/snap/db": strings.Repeat("db", 5<<19), "member/wal/0.wal": "wal", "config": "c", "name": ""} {
		write(t, filepath.Join(dir, name), content)
	}
	require.NoError(t, os.Symlink("snap/db", filepath.Join(dir, "member/link")))
	require.NoError(t, os.Chtimes(filepath.Join(dir, "member/snap"), time.Unix(1e9, 1), time.Unix(1e9, 2)))
	_ = unix.Setxattr(datadir.Database(dir), "user.label", []byte("kept"), 0) // not every file system has them
	_ = os.Chown(datadir.Database(dir), 1234, 5678)                           // only root may
}

// portrait describes everything that a move must keep.
func portrait(dir string) string {
	var lines strings.Builder
	_ = filepath.Walk(dir+"/", func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		content, _ := os.ReadFile(path)
		label, owner := make([]byte, 9), info.Sys().(*syscall.Stat_t)
		_, _ = unix.Lgetxattr(path, "user.label", label)
		fmt.Fprintln(&lines, strings.TrimPrefix(path, dir), info.Mode(), owner.Uid, owner.Gid, info.ModTime().UnixNano(), string(label), crc32.ChecksumIEEE(content))
		return nil
	})
	return lines.String()
}

func otherFileSystem(t *testing.T) string {
	dir, err := os.MkdirTemp("/dev/shm", "etcdops-test-")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	require.False(t, mounts.SameFileSystem(dir, t.TempDir()))
	return dir
}

func TestAMoveThatIsKilledAtAnyPointIsFinished(t *testing.T) {
	for method, place := range map[string]func(*testing.T) string{byRename: (*testing.T).TempDir, byCopy: otherFileSystem} {
		for _, link := range []Link{None, Symlink} {
			kills := 0
			for killed := true; killed; kills++ {
				m := Move{Src: t.TempDir() + "/old", Path: place(t) + "/disk/new", Link: link}
				fill(t, m.Src)
				whole, member := portrait(m.Src), portrait(m.Src+"/member")
				where := fmt.Sprint(method, " ", link, " ", kills+1)

				killed = doomed{Move: m, Nth: kills + 1}.wasKilled(t)
				require.Contains(t, []string{portrait(m.Src + "/member"), portrait(m.Path + "/member")}, member, where)
				doomed{Move: m, Nth: 2}.wasKilled(t)
				require.NoError(t, move(m), where)
				require.Equal(t, whole, portrait(m.Path), where)
				require.Equal(t, link == Symlink, paths.Exists(m.Src), where)
				plan, err := m.Plan()
				require.NoError(t, err)
				require.Equal(t, []any{false, method}, []any{plan.IsNeeded, plan.Method})
			}
			require.Greater(t, kills, 6)
		}
	}
}

func TestEtcdRanDuringTheInterruption(t *testing.T) {
	interrupted := func(at string) Move {
		m := Move{Src: t.TempDir() + "/old", Path: otherFileSystem(t) + "/new"}
		fill(t, m.Src)
		require.True(t, doomed{Move: m, Name: at}.wasKilled(t))
		return m
	}
	for _, at := range []string{"begun", "before copied", "copied", "shifted", "published"} {
		m := interrupted(at)
		write(t, m.Src+"/member/wal/0.wal", "new")
		newer := portrait(m.Src)
		require.NoError(t, move(m), at)
		require.Equal(t, newer, portrait(m.Path), at)
	}

	m := interrupted("published")
	write(t, m.Path+"/member/wal/0.wal", "new")
	newer := portrait(m.Path)
	require.NoError(t, move(m))
	require.Equal(t, newer, portrait(m.Path))
	require.FileExists(t, datadir.Database(beside(m.Src, "previous")))

	for at, want := range map[string]string{"published": "both copies have changed", "before moved": "both copies have changed", "moved": "new data in"} {
		m = interrupted(at)
		write(t, m.Src+"/member/wal/0.wal", "one")
		write(t, m.Path+"/member/wal/0.wal", "two")
		before := portrait(m.Src) + portrait(m.Path)
		require.ErrorContains(t, move(m), want)
		require.Equal(t, before, portrait(m.Src)+portrait(m.Path))
	}

	m = interrupted("moved")
	require.ErrorContains(t, move(Move{Src: m.Src, Path: t.TempDir()}), "was interrupted")
	require.NoError(t, os.Rename(m.Path, m.Path+"-unplugged"))
	require.ErrorContains(t, move(m), "mount its disk")
	require.FileExists(t, datadir.Database(filepath.Join(m.Src, trash)))
}

func TestAReleasedJournalIsResumed(t *testing.T) {
	root := t.TempDir()
	for _, dir := range []string{"/old", "/new"} {
		write(t, datadir.Database(root+dir), "data")
	}
	fixture, err := os.ReadFile("testdata/journal-v1.json")
	require.NoError(t, err)
	write(t, root+"/.old.etcdops-move", strings.ReplaceAll(string(fixture), "ROOT", root))
	require.NoError(t, move(Move{Src: root + "/old", Path: root + "/new"}))
	require.True(t, isSymlink(root+"/old"))
}

func TestUndoRestoresAnEarlierLink(t *testing.T) {
	src, first := t.TempDir()+"/old", t.TempDir()+"/first"
	fill(t, src)
	whole := portrait(src)
	require.NoError(t, move(Move{Src: src, Path: first, Link: Symlink}))
	plan, err := Move{Src: src, Path: otherFileSystem(t) + "/second", Link: Symlink}.Plan()
	require.NoError(t, err)
	require.NoError(t, plan.Apply(t.Context(), &task.Task{}))
	require.NoDirExists(t, first)
	require.NoError(t, plan.Undo(t.Context(), &task.Task{}))
	require.True(t, datadir.Same(src, first))
	require.Equal(t, whole, portrait(src))
	require.NoDirExists(t, plan.Path)
}
