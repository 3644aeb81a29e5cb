package integration

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	bolt "go.etcd.io/bbolt"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"

	"etcdops/tests/lab"
)

func as(m *lab.Member) args {
	return args{"data_dir": m.DataDir, "member_name": m.Name, "peer_urls": m.PeerURL}
}

func restore(t *testing.T, more ...args) lab.Result {
	t.Helper()
	return lab.Call(t, "etcd_restore", args{}.With(more...), "PATH=") // it needs no other program
}

func drill(t *testing.T, more ...args) lab.Result {
	t.Helper()
	scratch := t.TempDir()
	result := lab.Call(t, "etcd_restore_drill", args{"scratch_dir": scratch}.With(more...))
	require.Empty(t, run(t, "", "ls", "-A", scratch))
	return result
}

func TestRestoreACluster(t *testing.T) {
	each(t, etcdVersions, func(t *testing.T, version string) {
		e, p := lab.StartEtcd(t, lab.EtcdSpec{Hosts: []int{1, 2}, Version: version}), localPlace(t)
		e.Members[0].Put("kept", "saved")
		taken := save(t, e.Connection(), p.args).Changed()
		seen := e.Members[0].Put("kept", "lost")
		source := p.args.With(args{"src": "latest"})
		job := source.With(args{"initial_cluster": e.InitialCluster(), "replace": true})

		drilled := drill(t, source, args{"expect_keys": 1, "expect_prefixes": "ke"}).OK()
		require.Equal(t, fmt.Sprintf("[1,%s]", taken.Get("revision").Raw), drilled.Get("[keys,revision]").Raw)
		restore(t, job, as(e.Members[0])).Refused("in use by a running etcd")
		e.Stop()
		var result lab.Result
		for _, m := range e.Members {
			restore(t, job, as(m), args{"replace": false}).Refused("set replace")
			old := lab.ReadFile(t, m.DataDir+"/member/snap/db")
			predicted := restore(t, job, as(m), lab.Check).Changed()
			result = restore(t, job, as(m)).Changed()
			require.Equal(t, predicted.Get("[sha256,cluster_id]").Raw, result.Get("[sha256,cluster_id]").Raw)
			require.Equal(t, taken.Get("[sha256,revision]").Raw, result.Get("[sha256,revision]").Raw)
			require.True(t, bytes.Equal(old, lab.ReadFile(t, result.Get("previous_data_dir").Str+"/member/snap/db")))
			m.Start()
		}
		first := e.Members[0]
		require.Equal(t, "saved", first.Get("kept"))
		require.Equal(t, result.Get("cluster_id").Str, lookUp(t, e.Connection()).Get("cluster_id").Str)
		require.Greater(t, first.Put("kept", "after"), seen)
		require.ErrorIs(t, new(<-first.Client.Watch(t.Context(), "kept", clientv3.WithRev(seen))).Err(), rpctypes.ErrCompacted)

		restore(t, job, as(first)).OK()
		e.Stop()
		// A survivor's own data, in place.
		alone := as(first).With(args{"src": first.DataDir, "replace": true})
		restore(t, alone).Changed()
		abandoned := lab.WriteFile(t, first.DataDir, ".etcdops-restore/left-by-a-killed-run", data)
		restore(t, alone).OK()
		require.NoFileExists(t, abandoned)
		restore(t, job, as(e.Members[1]), args{"force": true}).Changed()
	})
}

// entries lists all that a database holds.
func entries(t *testing.T, dataDir string) map[string]string {
	db, err := bolt.Open(dataDir+"/member/snap/db", 0o600, &bolt.Options{ReadOnly: true})
	require.NoError(t, err)
	defer db.Close()
	all := map[string]string{}
	require.NoError(t, db.View(func(tx *bolt.Tx) error {
		return tx.ForEach(func(name []byte, bucket *bolt.Bucket) error {
			all[string(name)] = "a bucket"
			return bucket.ForEach(func(key, value []byte) error {
				all[fmt.Sprintf("%s/%q", name, key)] = string(value)
				return nil
			})
		})
	}))
	return all
}

func TestRestoreWritesWhatEtcdutlWrites(t *testing.T) {
	each(t, etcdVersions, func(t *testing.T, version string) {
		e, dir := lab.StartEtcd(t, lab.EtcdSpec{Version: version}), t.TempDir()
		m := e.Members[0]
		added, err := m.Client.MemberAddAsLearner(e.Ctx(), []string{e.NewMember(9).PeerURL})
		require.NoError(t, err)
		_, err = m.Client.MemberRemove(e.Ctx(), added.Member.ID)
		require.NoError(t, err)
		_, err = m.Client.Grant(e.Ctx(), 600)
		require.NoError(t, err)
		m.Fill(2)
		src := lab.WriteFile(t, dir, "snapshot.db", lab.Snapshot(t, m))
		const members = "a=http://127.0.0.1:1,b=http://127.0.0.1:2"
		for bump, flags := range map[int][]string{0: nil, 5000: {"--bump-revision=5000", "--mark-compacted"}} {
			ours, theirs := fmt.Sprint(dir, "/ours", bump), fmt.Sprint(dir, "/theirs", bump)
			restore(t, args{
				"src": src, "data_dir": ours, "member_name": "a", "peer_urls": "http://127.0.0.1:1",
				"initial_cluster": members, "initial_cluster_token": "same", "bump_revision": bump,
			}).Changed()
			run(t, dir, lab.Tool(t, "etcd-3.6", "etcdutl"), append([]string{
				"snapshot", "restore", src, "--data-dir=" + theirs, "--name=a", "--initial-advertise-peer-urls=http://127.0.0.1:1",
				"--initial-cluster=" + members, "--initial-cluster-token=same",
			}, flags...)...)
			require.Equal(t, entries(t, theirs), entries(t, ours))
			require.Equal(t, append([]string{"member/etcdops-restore.json"}, lab.Files(t, theirs)...), lab.Files(t, ours))
		}
	})
}

func TestRestoreReadsEveryWrapping(t *testing.T) {
	t.Parallel()
	e, dir := startEtcd(t), t.TempDir()
	e.Members[0].Put("kept", "yes")
	good := lab.Snapshot(t, e.Members[0])
	bare := good[:len(good)-sha256.Size]
	key, recipient := ageKey(t)
	bucket := lab.StartS3(t, "versitygw").NewBucket(t, false)
	sealed := save(t, e.Connection(), bucket.Args(), args{"age_recipients": recipient}).Get("snapshots.0.path").Str
	bucket.Put("k3s/named-by-content.db", lab.Zip(t, dir+"/escaped", good))
	lab.WriteFile(t, dir, kubespray(1)+"/snapshot.db", good)
	run(t, dir, "gzip", lab.WriteFile(t, dir, "cron.db", good))
	e.Stop()

	for i, source := range []args{
		{"src": sealed, "age_identity_file": key}, {"src": "s3://" + bucket.Name + "/k3s/named-by-content.db"},
		{"src": filepath.Join(dir, kubespray(1))}, {"src": dir + "/cron.db.gz"},
		{"src": lab.WriteFile(t, dir, "bare", bare), "sha256": fmt.Sprintf("%x", sha256.Sum256(bare))},
	} {
		m, wal := e.NewMember(2+i), t.TempDir()
		if i == 0 {
			source["wal_dir"] = wal
		}
		restore(t, as(m), bucket.Args(), source).Changed()
		if i == 0 {
			m.Start("--wal-dir=" + wal)
		} else {
			m.Start()
		}
		require.Equal(t, "yes", m.Get("kept"), source)
		m.Kill()
	}
	require.NoFileExists(t, dir+"/escaped")
}

func TestABadRestoreLeavesTheOldDataWhole(t *testing.T) {
	t.Parallel()
	e, dir, mounts := startEtcd(t), t.TempDir(), lab.NewMounts(t)
	m := e.Members[0]
	m.Fill(2)
	good := lab.Snapshot(t, m)
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	// What a member with a bad disk serves: two revisions have changed places, under a checksum that is right.
	revision := func(n byte) string { return "\x00\x00\x00\x00\x00\x00\x00" + string(n) + "_" }
	disordered := []byte(strings.NewReplacer(revision(2), revision(3), revision(3), revision(2)).Replace(string(good[:len(good)-sha256.Size])))
	sum := sha256.Sum256(disordered)
	disordered = append(disordered, sum[:]...)
	_, recipient := ageKey(t)
	otherKey, _ := ageKey(t)
	sealed := save(t, e.Connection(), args{"dir": dir, "age_recipients": recipient}).Get("snapshots.0.path").Str
	m.Kill()
	file := func(name string, content []byte) args { return args{"src": lab.WriteFile(t, dir, name, content)} }
	disk := mounts.Disk("400m")
	mounts.Run("cp", "-a", m.DataDir+"/member", disk)
	mounts.Run("mkdir", disk+"/lost+found")
	job := as(m).With(args{"data_dir": disk, "replace": true})
	refuse := func(want string, source args) {
		t.Helper()
		for _, mode := range []args{lab.Check, {}} {
			mounts.Call("etcd_restore", job.With(source, mode)).Refused(want)
		}
		mounts.Run("diff", "-r", "--exclude=lost+found", m.DataDir, disk)
	}
	whole := file("whole", good)
	for want, source := range map[string]args{
		"cut short": file("cut", good[:len(good)/2]), "checksum does not match": file("flipped", flipped), "it is empty": file("empty", nil),
		"not an etcd snapshot": file("notes", data), "partial file": file("snapshot.db.part", good), "no checksum": file("bare", good[:len(good)-32]),
		"no such snapshot": {"src": dir + "/missing"}, "none of the keys": {"src": sealed, "age_identity_file": otherKey},
		"another snapshot": whole.With(args{"sha256": "abc"}), "must list member_name": whole.With(args{"initial_cluster": "other=http://127.0.0.1:1"}),
		"out of order":        file("disordered", disordered),
		"more than the limit": file("big.zip", lab.Zip(t, "x", good)).With(args{"max_size": "1MiB"}),
	} {
		refuse(want, source)
	}
	mounts.Run("mount", "-o", "remount,size=140m", disk)
	refuse("not enough space", whole)
	refuse("not an etcd snapshot", file("zeros.zip", lab.Zip(t, "x", make([]byte, 1<<20))))
	mounts.Call("etcd_restore", job.With(file("bomb.zip", lab.Zip(t, "x", make([]byte, 200<<20))))).Refused("not enough space")
	mounts.Run("mount", "-o", "remount,size=400m", disk)
	mounts.Call("etcd_restore", job.With(whole)).Changed()

	metrics := filepath.Join(t.TempDir(), "drill.prom")
	drill(t, whole, args{"metrics_file": metrics, "expect_keys": []string{"/fill/0", "/fill/1"}}).OK()
	drill(t, whole, args{"metrics_file": metrics, "expect_keys": 3, "expect_prefixes": "/registry/"}).Refused("expect_keys is 3", "starts with /registry/")
	require.Regexp(t, `(?s)etcdops_drill_keys 2\n.*etcdops_drill_last_attempt_success 0\n.*last_success_timestamp_seconds [1-9]`, string(lab.ReadFile(t, metrics)))
}

func TestTheCheckBeforeARestore(t *testing.T) {
	t.Parallel()
	newer := lab.StartEtcd(t, lab.EtcdSpec{Version: "3.7"})

	lab.Eventually(t, func() error { // a new cluster records its version a moment after it serves
		status, err := newer.Members[0].Client.Status(newer.Ctx(), newer.Members[0].ClientURL)
		if err == nil && status.StorageVersion != "3.7.0" {
			err = fmt.Errorf("the storage is at %q", status.StorageVersion)
		}
		return err
	})
	src := lab.WriteFile(t, t.TempDir(), "snapshot.db", lab.Snapshot(t, newer.Members[0]))
	pod := "spec: {containers: [{name: etcd, command: [etcd, --name=a, '--initial-advertise-peer-urls=http://127.0.0.1:1', --data-dir=/data], image: 'etcd:%s'}]}"
	for want, file := range map[string][2]string{
		"upgrade etcd first":          {"etc/kubernetes/manifests/etcd.yaml", fmt.Sprintf(pod, "3.6.17-0")},
		"k3s server --cluster-reset":  {"var/lib/rancher/k3s/server/tls/etcd/server-ca.crt", ""},
		"rke2 server --cluster-reset": {"var/lib/rancher/rke2/server/tls/etcd/server-ca.crt", ""},
		"microshift restore":          {"var/lib/microshift/certs/etcd-signer/ca.crt", ""},
		"initial-advertise-peer-urls": {"etc/etcd.env", "ETCD_NAME=a"},
	} {
		root := t.TempDir()
		lab.WriteFile(t, root, file[0], []byte(file[1]))
		lab.Call(t, "etcd_restore_info", args{"src": src}, "ETCDOPS_HOST_ROOT="+root).Refused(want)
	}
}

func TestKubernetesComesBack(t *testing.T) {
	t.Parallel()
	e, p := startEtcd(t), localPlace(t)
	api, m := lab.StartAPIServer(t, e), e.Members[0]
	const maps = "/api/v1/namespaces/kube-system/configmaps"
	api.Do(http.MethodPost, maps, `{"metadata": {"name": "precious"}, "data": {"answer": "42"}}`)
	save(t, e.Connection(), p.args, args{"cluster": nil}).Changed()
	api.Do(http.MethodDelete, maps+"/precious", "")
	seen := api.Do(http.MethodGet, maps, "").Get("metadata.resourceVersion").Str

	api.Kill()
	m.Kill()
	source := p.args.With(args{"src": "latest"})
	drill(t, source, args{"expect_prefixes": "/registry/configmaps/"}).OK()
	restore(t, source, as(m), args{"replace": true}).Changed()
	m.Start()
	m.AwaitHealthy()
	api.Start()
	require.Equal(t, "42", api.Do(http.MethodGet, maps+"/precious", "").Get("data.answer").Str)
	event := api.Do(http.MethodGet, maps+"?watch=true&timeoutSeconds=20&resourceVersion="+seen, "")
	require.Equal(t, `["ERROR",410]`, event.Get("[type,object.code]").Raw, "the watch must be told to list again")
	_, err := os.Stat(m.DataDir + "/.etcdops-restore")
	require.ErrorIs(t, err, os.ErrNotExist)
}
