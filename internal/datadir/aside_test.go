package datadir

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// A move's bind mounts only where it finds the member folder, so a host that lost power in a join could never start etcd again.
func TestSettingAsideLeavesAnEmptyMemberFolder(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Dir(Database(dir)), 0o700))
	require.NoError(t, os.WriteFile(Database(dir), []byte("old"), 0o600))
	aside, err := SetAside(dir)
	require.NoError(t, err)
	require.FileExists(t, Database(aside))
	left, err := os.ReadDir(filepath.Join(dir, Member))
	require.NoError(t, err)
	require.Empty(t, left)
	again, err := SetAside(dir)
	require.NoError(t, err)
	require.Empty(t, again)
}
