package durable

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestReplaceRemovesOnlyWhatAKilledOneLeft(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{".etcd.env.123.tmp", ".etcd.env.mine.tmp", ".other.123.tmp"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	path := filepath.Join(dir, "etcd.env")
	require.NoError(t, Replace(path, strings.NewReader("outer"), func(*os.File) error { return WriteFile(path, "another process's, meanwhile", 0o600) }))
	left, _ := filepath.Glob(dir + "/*")
	require.Equal(t, []string{dir + "/.etcd.env.mine.tmp", dir + "/.other.123.tmp", path}, left)
	content, _ := os.ReadFile(path)
	require.Equal(t, "outer", string(content))
}
