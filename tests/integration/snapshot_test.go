package integration

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/stretchr/testify/require"

	"etcdops/internal/snapshot"
	"etcdops/tests/lab"
)

func save(t *testing.T, more ...args) lab.Result {
	t.Helper()
	return lab.Call(t, "etcd_snapshot", args{"cluster": "lab"}.With(more...))
}

func info(t *testing.T, more ...args) lab.Result {
	t.Helper()
	return lab.Call(t, "etcd_snapshot_info", args{}.With(more...))
}

func ageKey(t *testing.T) (file, recipient string) {
	file, keygen := filepath.Join(t.TempDir(), "key"), lab.Tool(t, "peers", "age-keygen")
	run(t, "", keygen, "-o", file)
	return file, run(t, "", keygen, "-y", file)
}

func TestStockToolsRestoreOurSnapshot(t *testing.T) {
	each(t, etcdVersions, func(t *testing.T, version string) {
		e, p := lab.StartEtcd(t, lab.EtcdSpec{Version: version, TLS: true}), localPlace(t)
		revision := e.Members[0].Put("greeting", "hello")
		key, recipient := ageKey(t)
		result := save(t, e.Connection(), p.args, args{"age_recipients": recipient}).Changed()
		require.Equal(t, revision, result.Get("revision").Int())
		path := result.Get("snapshots.0.path").Str
		require.Regexp(t, `/etcd-snapshot_.*_lab_.*\.db\.zst\.age$`, path)
		require.Equal(t, "600", run(t, "", "stat", "-c", "%a", path))

		dir := t.TempDir()
		run(t, dir, lab.Tool(t, "peers", "age"), "--decrypt", "--identity", key, "--output", "s.db.zst", path)
		run(t, dir, lab.Tool(t, "peers", "zstd"), "--decompress", "s.db.zst")
		plain := lab.ReadFile(t, dir+"/s.db")
		require.Equal(t, result.Get("sha256").Str, fmt.Sprintf("%x", sha256.Sum256(plain[:len(plain)-32])))
		restored := e.NewMember(2)
		run(t, dir, e.Tool("etcdutl"), "snapshot", "restore", "s.db", "--data-dir", restored.DataDir,
			"--name", restored.Name, "--initial-cluster", restored.Name+"="+restored.PeerURL, "--initial-advertise-peer-urls", restored.PeerURL)
		restored.Start()
		require.Equal(t, "hello", restored.Get("greeting"))

		run(t, "", e.Tool("etcdutl"), "snapshot", "status", save(t, e.Connection(), p.args, args{"compression": "none"}).Changed().Get("snapshots.0.path").Str)
	})
}

func TestSnapshotRetention(t *testing.T) {
	e := startEtcd(t)
	inEveryStore(t, map[string]func(*testing.T, place){
		"a renamed node, beside another cluster and series": func(t *testing.T, p place) {
			job := e.Connection().With(p.args, args{"retention": 2})
			p.put(k3s("unmarked", 0), data)
			others := []string{k3s("unmarked", 0)}
			for _, other := range []args{{"cluster": "lab2"}, {"name": "pre-upgrade"}} {
				others = append(others, save(t, job, other).Changed().Files("snapshots")...)
			}
			var taken []string
			for _, node := range []string{"zulu", "zulu", "alpha"} {
				taken = append(taken, save(t, job, args{"node": node}).Changed().Files("snapshots")...)
			}
			before := p.files()
			require.Equal(t, taken[1:2], save(t, job, lab.Check).Changed().Files("deleted"))
			require.Equal(t, before, p.files())
			last := save(t, job, args{"node": "alpha"}).Changed()
			require.Equal(t, taken[1:2], last.Files("deleted"))
			require.ElementsMatch(t, append(others, taken[2], last.Files("snapshots")[0]), p.files())

			require.Equal(t, last.Files("snapshots"), save(t, job, args{"min_interval": "1h"}).OK().Files("fresh"))
			save(t, job, args{"min_interval": "1h", "retention_per": "node", "node": "bravo"}).Changed()
		},
		"many runs in one second": func(t *testing.T, p place) {
			var runs sync.WaitGroup
			failures := make([]error, 6)
			for i := range failures {
				command := lab.Command(t, "etcd_snapshot", e.Connection().With(p.args, args{"node": fmt.Sprint("n", i%2)}))
				runs.Go(func() { failures[i] = command.Run() })
			}
			runs.Wait()
			require.Equal(t, make([]error, 6), failures)
			require.Len(t, info(t, p.args, args{"verify": true}).OK().Strings("snapshots.#.sha256"), 6)
		},
	})
}

func TestSnapshotOwner(t *testing.T) {
	t.Parallel()
	e, p := startEtcd(t), localPlace(t)
	job := e.Connection().With(p.args, args{"cluster": nil})
	require.Equal(t, lookUp(t, e.Connection()).Get("cluster_id").Str, save(t, job).Changed().Warned("set cluster").Get("cluster").Str)

	api := lab.StartAPIServer(t, e)
	uid := api.Do(http.MethodGet, "/api/v1/namespaces/kube-system", "").Get("metadata.uid").Str
	require.Len(t, uid, 36)
	require.Equal(t, fmt.Sprintf("[%q,%q]", uid, uid), save(t, job).Changed().Get("[cluster,snapshots.0.cluster,warnings]").Raw)
	api.Kill()

	e.Members[0].Put("/registry/namespaces/kube-system", `{"metadata": {"uid": "from-json"}}`)
	require.Equal(t, "from-json", save(t, job).Changed().Get("cluster").Str)
	e.Members[0].Put("/registry/namespaces/kube-system", "k8s:enc:aescbc:v1:key1:…")
	save(t, job).Refused("encrypted at rest", "set cluster")
}

func TestSnapshotOptionsAreChecked(t *testing.T) {
	t.Parallel()
	e, p := startEtcd(t), localPlace(t)
	prefix := p.args["dir"].(string)
	file := lab.WriteFile(t, t.TempDir(), "file", data)
	for want, change := range map[string]args{
		"deleted by kubespray":    {"kubespray_backup_prefix": prefix, "dir": prefix + "/etcd-snapshots/new"},
		"not an age public key":   {"age_recipients": "AGE-SECRET-KEY-1ABC"},
		"shorten one of them":     {"node": strings.Repeat("n", 250)},
		"must not end in -stale":  {"name": "a-stale"},
		"local store got no snap": {"dir": file + "/below"},
	} {
		for _, mode := range []args{lab.Check, {}} {
			require.NotContains(t, save(t, e.Connection(), p.args, change, mode).Refused(want).Raw, "AGE-SECRET")
		}
	}
	require.Empty(t, p.files())
	odd := save(t, e.Connection(), args{"dir": prefix + "/new", "name": "../a_b", "cluster": "x/ \"y\"\n", "kubespray_backup_prefix": prefix}).Changed()
	require.Equal(t, odd.Get("snapshots.0.[path,name,cluster]").Raw, info(t, args{"dir": prefix + "/new"}).Get("latest.[path,name,cluster]").Raw)
}

func TestSnapshotToSpecialBuckets(t *testing.T) {
	each(t, s3Servers(), func(t *testing.T, kind string) {
		e, server := startEtcd(t), lab.StartS3(t, kind)
		for _, mebibytes := range []int{0, 9} { // one request, and several parts
			e.Members[0].Fill(mebibytes)
			locked := server.NewBucket(t, true)
			require.NoError(t, locked.Client.SetObjectLockConfig(t.Context(), locked.Name, new(minio.Governance), new(uint(1)), new(minio.Days)))
			job := e.Connection().With(locked.Args(), keepOne)
			if kind == "minio" {
				job = job.With(args{"s3_sse": "AES256", "s3_storage_class": "REDUCED_REDUNDANCY"})
			}
			save(t, job).Changed()
			sum := save(t, job).Changed().Warned("no space was freed").Get("sha256").Str
			require.Equal(t, []string{sum}, info(t, locked.Args(), args{"verify": true}).Strings("snapshots.#.sha256"))
			if kind == "minio" {
				object, err := locked.Client.StatObject(t.Context(), locked.Name, locked.Keys()[0], minio.StatObjectOptions{})
				require.NoError(t, err)
				require.Equal(t, "AES256 REDUCED_REDUNDANCY", object.Metadata.Get("X-Amz-Server-Side-Encryption")+" "+object.Metadata.Get("X-Amz-Storage-Class"))
			}
		}
	})
}

func TestSnapshotInfo(t *testing.T) {
	t.Parallel()
	e, local := startEtcd(t), localPlace(t)
	remote := s3Place(t, lab.StartS3(t, "versitygw").NewBucket(t, false))
	good := lab.Snapshot(t, e.Members[0])
	key, recipient := ageKey(t)
	for _, p := range []place{local, remote} {
		p.put(k3s("a", 1)+".zip", lab.Zip(t, "/absolute/path", good))
		p.put(kubespray(2)+"/snapshot.db", good)
		p.put("on-demand-a-"+fmt.Sprint(minute(3).Unix()), good[:5000])
	}
	listed := info(t, local.args, remote.args, args{"verify": true}).OK().Warned("cut short")
	require.Equal(t, []string{"kubespray", "kubespray", "k3s", "k3s"}, listed.Strings("snapshots.#.layout"))
	require.Len(t, listed.Strings("snapshots.#.sha256"), 4)
	require.Equal(t, `["local",2]`, listed.Get("[latest.store,damaged]").Raw)

	path := save(t, e.Connection(), local.args, args{"age_recipients": recipient}).Get("snapshots.0.path").Str
	require.Equal(t, "null", info(t, local.args).OK().Warned("several owners").Get("latest").Raw)
	info(t, local.args, args{"max_age": "1h"}).Refused("Set cluster")
	fresh := args{"cluster": "lab", "include_unmarked": true, "max_age": "1h", "verify": true, "age_identity_file": key}
	require.Equal(t, path, info(t, local.args, fresh).OK().Get("latest.path").Str)
	info(t, local.args, remote.args, fresh).Refused("s3://", "max_age is 1h")
	info(t, local.args, fresh, args{"age_identity_file": nil}).Refused("max_age").Warned("it is encrypted")

	local.put(snapshot.OwnName{Name: "s", Cluster: "lab", Node: "n", Time: time.Now().Add(time.Hour)}.String(), good)
	require.Equal(t, path, info(t, local.args, args{"cluster": "lab"}).Get("latest.path").Str)
	table, err := exec.Command(lab.Executable("etcd_snapshot_info"), "--dir", filepath.Dir(path), "--cluster=lab").Output()
	require.NoError(t, err)
	host, _ := os.Hostname()
	require.Regexp(t, `^TIME +SIZE +SERIES.*\n\S+Z +[\d.]+ K?i?B +etcd-snapshot +`+host+` +lab +- +/`, string(table))
}

func TestSnapshotPlaybook(t *testing.T) {
	each(t, ansibleVersions, func(t *testing.T, version string) {
		e, a, prefix := lab.StartEtcd(t, lab.EtcdSpec{Hosts: []int{1, 2}, TLS: true}), lab.NewAnsible(t, version).FromCheckout(), t.TempDir()
		a.Inventory(e, args{"etcd_backup_prefix": prefix, "etcd_snapshot_count": "100000"}, nil)
		a.Fail(lab.Playbook("snapshot"), args{"etcd_snapshot_dir": prefix + "/etcd-backups"}).Has("deleted by kubespray")
		a.Fail(lab.Playbook("schedule_snapshots"), args{"etcd_snapshot_schedule": "61 * * * *"}).Has("the minute in the cron schedule")
		planted := args{"etcdops_username": "u", "etcdops_password": "planted-1", "etcd_snapshot_s3_bucket": "backups", "etcd_snapshot_s3_secret_key": "planted-2"}
		a.Fail(lab.Playbook("snapshot"), planted, "-vvv").Has("go together").Lacks("planted-")
		require.Empty(t, lab.Files(t, prefix))
		a.Play(lab.Playbook("snapshot"), args{"etcd_snapshot_name": "pre-upgrade", "etcd_snapshot_min_interval": "1h", "etcd_snapshot_schedule": "daily"})
		require.Equal(t, []string{"pre-upgrade"}, info(t, args{"dir": prefix + "/etcdops"}).Strings("snapshots.#.name"))
	})
}
