package integration

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"etcdops/internal/snapshot"
	"etcdops/tests/lab"
)

var (
	data  = []byte("data")
	epoch = time.Date(2025, 3, 1, 0, 0, 0, 0, time.UTC)
)

func minute(n int) time.Time { return epoch.Add(time.Duration(n) * time.Minute) }

func k3s(node string, n int) string {
	return fmt.Sprintf("etcd-snapshot-%s-%d", node, minute(n).Unix())
}

func own(cluster string, n int) string {
	return snapshot.OwnName{Name: snapshot.Scheduled, Cluster: cluster, Node: "n", Time: minute(n)}.String()
}

func kubespray(n int) string { return minute(n).Format("etcd-2006-01-02_15:04:05") }

func prune(t *testing.T, where args, more ...args) lab.Result {
	t.Helper()
	return lab.Call(t, "etcd_snapshot_prune", where.With(more...))
}

// expectPrune fills the place, and requires that exactly doomed goes: as predicted, and once.
func expectPrune(t *testing.T, p place, options args, staying, doomed []string) lab.Result {
	t.Helper()
	before := p.files()
	for _, name := range append(staying, doomed...) {
		p.put(name, data)
	}
	all := p.files()
	predicted := prune(t, p.args, options, lab.Check).Changed()
	require.Equal(t, all, p.files())
	done := prune(t, p.args, options).Changed()
	require.Equal(t, predicted.Get("[deleted,kept,ignored]").Raw, done.Get("[deleted,kept,ignored]").Raw)
	require.ElementsMatch(t, append(before, staying...), p.files())
	require.EqualValues(t, len(doomed)*len(data), done.Get("freed_bytes").Int())
	prune(t, p.args, options).OK()
	return done
}

func TestPrune(t *testing.T) {
	good := lab.Snapshot(t, startEtcd(t).Members[0])
	inEveryStore(t, map[string]func(*testing.T, place){
		"a renamed node, beside what must stay": func(t *testing.T, p place) {
			result := expectPrune(t, p, args{"retention": "2"},
				[]string{k3s("alpha", 4), k3s("alpha", 5) + ".zip", "on-demand-zulu-1600000000", "notes.txt", k3s("alpha", 9) + ".part", "sub/" + k3s("zulu", 0), "../p11/" + k3s("zulu", 0)},
				[]string{k3s("zulu", 1), k3s("zulu", 2), k3s("zulu", 3)})
			require.Equal(t, `["k3s",null,"etcd-snapshot","alpha","2025-03-01T00:05:00Z",4,"last 1 of 2"]`, result.Get("kept.0.[layout,cluster,name,node,time,size,reason]").Raw)
			require.Equal(t, p.store.Path(k3s("zulu", 3)), result.Get("deleted.0.path").Str)
			require.ElementsMatch(t, []string{"on-demand-zulu-1600000000", "notes.txt", k3s("alpha", 9) + ".part", "sub"}, result.Files("ignored"))
		},
		"three nodes": func(t *testing.T, p place) {
			for i := range 24 {
				p.put(k3s(fmt.Sprint("n", i%3), i), data)
			}
			prune(t, p.args, args{"retention": 6, "retention_per": "node"}).Changed()
			require.Len(t, p.files(), 18)
			prune(t, p.args, args{"retention": 6}).Changed()
			require.Len(t, p.files(), 6)
		},
		"all layouts count together, and companions go along": func(t *testing.T, p place) {
			sidecars := p.store.SidecarFolder() + "/"
			expectPrune(t, p, args{"retention": args{"last": 3}},
				[]string{
					k3s("a", 10), sidecars + k3s("a", 10), kubespray(11) + "/snapshot.db", kubespray(0) + "/notes",
					"snapshot_2025-03-01_001200.db", "static_kuberesources_2025-03-01_001200.tar.gz", "snapshot_2025-03-01_000000.db",
				},
				[]string{
					k3s("a", 1), sidecars + k3s("a", 1), kubespray(2) + "/snapshot.db", kubespray(2) + "/member/wal/0.wal", "etcd-snapshot-20250301-000300.db",
					"snapshot_2025-03-01_000400__POSSIBLY_DIRTY__.db", "static_kuberesources_2025-03-01_000400.tar.gz",
				})
		},
		"a named series": func(t *testing.T, p place) {
			expectPrune(t, p, args{"retention": 1, "name": "pre-upgrade"},
				[]string{"pre-upgrade-b-1700000001", k3s("a", 1), k3s("a", 2)}, []string{"pre-upgrade-a-1700000000"})
		},
		"a pattern": func(t *testing.T, p place) {
			expectPrune(t, p, args{"retention": 1, "pattern": "db-*-%d.%m.%Y.gz"},
				[]string{"db-a-01.02.2025.gz", k3s("a", 1), k3s("a", 2)}, []string{"db-z-31.01.2025.gz"})
		},
		"two clusters in one folder": func(t *testing.T, p place) {
			expectPrune(t, p, args{"retention": 1, "cluster": "a"}, []string{own("a", 3), own("ab", 1), own("ab", 4), k3s("x", 0)}, []string{own("a", 2)})
			prune(t, p.args, args{"retention": 1}).Refused("nothing was deleted", "(unmarked), a, ab")
			prune(t, p.args, args{"retention": 1, "cluster": ""}).Refused("cluster is empty")
			require.Equal(t, []string{k3s("x", 0)}, prune(t, p.args, args{"retention": 1, "cluster": "a", "include_unmarked": true}).Changed().Files("deleted"))
		},
		"empty and future snapshots take no place": func(t *testing.T, p place) {
			for i := range 5 {
				p.put(k3s("a", 10+i), nil)
			}
			ahead := fmt.Sprint("etcd-snapshot-a-", time.Now().Add(time.Hour).Unix())
			expectPrune(t, p, args{"retention": 5}, []string{ahead, k3s("a", 2), k3s("a", 3), k3s("a", 4), k3s("a", 5), k3s("a", 6)}, []string{k3s("a", 1)}).
				Warned("does not count")
		},
		"verify": func(t *testing.T, p place) {
			flipped := bytes.Clone(good)
			flipped[5000] ^= 1
			for i, content := range [][]byte{good, []byte("age-encryption.org/v1\n"), good, flipped, good, good[:8192]} {
				p.put(k3s("a", i), content)
			}
			result := prune(t, p.args, args{"retention": 2, "verify": true}).Changed().Warned("checksum does not match", "cut short", "age_identity_file")
			require.Equal(t, []string{k3s("a", 4), k3s("a", 2)}, result.Files("kept"))
			require.Equal(t, []string{k3s("a", 1), k3s("a", 2), k3s("a", 4), k3s("a", 5)}, p.files())
		},
		"a policy that keeps nothing": func(t *testing.T, p place) {
			p.put(k3s("a", 1), data)
			for _, policy := range []any{0, -1, args{}, nil, "", args{"last": 0}, true, []int{1}} {
				prune(t, p.args, args{"retention": policy}).Refused("retention")
			}
			require.Len(t, p.files(), 1)
		},
	})
}

func TestPruneKubesprayBackups(t *testing.T) {
	t.Parallel()
	p, elsewhere := localPlace(t), t.TempDir()
	dir := p.args["dir"].(string)
	for i := 1; i <= 100; i++ {
		p.put(kubespray(i)+"/snapshot.db", data)
	}
	p.put("etcd-my-notes/todo", data)
	require.NoError(t, os.Chmod(filepath.Join(dir, kubespray(1)), 0o700))
	require.NoError(t, os.Chtimes(filepath.Join(dir, kubespray(1)), time.Now(), time.Now().Add(time.Minute)))
	precious := lab.WriteFile(t, elsewhere, "snapshot.db", data)
	for link, target := range map[string]string{kubespray(0): elsewhere, k3s("a", 0): precious, kubespray(2) + "/link": elsewhere} {
		require.NoError(t, os.Symlink(target, filepath.Join(dir, link)))
	}

	require.Len(t, prune(t, p.args, args{"retention": 2}).Changed().Files("deleted"), 98)
	require.Equal(t, []string{kubespray(0), kubespray(99) + "/snapshot.db", kubespray(100) + "/snapshot.db", "etcd-my-notes/todo", k3s("a", 0)}, p.files())
	require.FileExists(t, precious)
	prune(t, args{"dir": dir + "/missing", "retention": 2}).Refused("is missing")
	prune(t, args{"retention": 2}).Refused("dir, s3_bucket or both")
}
