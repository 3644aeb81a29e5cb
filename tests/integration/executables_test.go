package integration

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"etcdops/internal/modules/all"
	"etcdops/internal/version"
	"etcdops/tests/lab"
)

func TestEveryModuleIsAStaticExecutable(t *testing.T) {
	t.Parallel()
	folders, err := os.ReadDir(filepath.Join(lab.Root(), "modules"))
	require.NoError(t, err)
	require.Len(t, all.Modules, len(folders))
	require.Contains(t, string(lab.ReadFile(t, filepath.Join(lab.Root(), "galaxy.yml"))), "\nversion: "+version.Number+"\n")
	for _, definition := range all.Modules {
		file, err := elf.Open(lab.Executable(definition.Name))
		require.NoError(t, err)
		require.Nil(t, file.Section(".interp"), definition.Name)
		require.NoError(t, file.Close())
		out, err := exec.Command(lab.Executable(definition.Name), "--version").Output()
		require.NoError(t, err)
		require.Equal(t, definition.Name+" (etcdops) "+version.Number+"\n", string(out))
		lab.Call(t, definition.Name, args{"timeuot": 1}).Refused("unknown option")
	}
	for name, limit := range map[string]int64{"etcd_snapshot_prune": 10_000_000, "etcd_member_info": 17_000_000} {
		info, err := os.Stat(lab.Executable(name))
		require.NoError(t, err)
		require.LessOrEqual(t, info.Size(), limit, name)
	}
}

func TestDependenciesPointOneWay(t *testing.T) {
	t.Parallel()
	adapters := []string{"grpc", "minio", "gjson", "internal/ops", "internal/option"}
	for path, forbidden := range map[string][]string{
		"modules/etcd_snapshot_prune": {"grpc"},
		"modules/etcd_data_dir":       {"grpc"},
		"internal/member":             adapters,
		"internal/retention":          adapters,
		"internal/etcdconf":           adapters,
		"internal/cluster":            {"minio", "internal/ops", "internal/module"},
		"internal/store":              {"grpc", "internal/ops", "internal/module"},
		"internal/ops/...":            {"internal/module"},
	} {
		out, err := exec.Command("go", "list", "-deps", "etcdops/"+path).Output()
		require.NoError(t, err)
		for _, name := range forbidden {
			require.NotContains(t, string(out), name, path)
		}
	}
}
