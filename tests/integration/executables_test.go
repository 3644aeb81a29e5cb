package integration

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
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

// layers are those of docs/architecture.md, from the bottom. Each pattern is of a package's path.
var layers = []string{
	`^etcdops/internal/(member|inventory|snapshot|retention|recovery|schedule|etcdconf|kube|wire|units|secret|version)$`,
	`^etcdops/internal/(\w+)$`,
	`^etcdops/internal/ops/`,
	`^etcdops/internal/modules/`,
	`^etcdops/(modules|cmd)/`,
}

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(path) })
}

func TestDependenciesPointOneWay(t *testing.T) {
	t.Parallel()
	listing := run(t, lab.Root(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./internal/...", "./modules/...", "./cmd/...")
	for line := range strings.Lines(listing) {
		words := strings.Fields(line)
		layer := layerOf(words[0])
		require.NotEqual(t, -1, layer, "%s is in no layer", words[0])
		for _, imported := range words[1:] {
			require.LessOrEqual(t, layerOf(imported), layer, "%s imports %s", words[0], imported)
			if layer == 0 {
				require.NotRegexp(t, `^(os|syscall|net/http)\b|grpc|minio|gjson|etcd\.io`, imported, "%s is a rule, and does no I/O", words[0])
			} else if layer < 3 {
				require.NotEqual(t, "etcdops/internal/module", imported, "%s knows nothing of Ansible's protocol", words[0])
			}
		}
	}
	for path, forbidden := range map[string]string{
		"modules/etcd_snapshot_prune": "grpc", "modules/etcd_data_dir": "grpc", "internal/store": "grpc", "internal/cluster": "minio",
	} {
		require.NotContains(t, run(t, lab.Root(), "go", "list", "-deps", "./"+path), forbidden, path)
	}
}
