package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"etcdops/internal/snapshot"
	"etcdops/tests/lab"
)

const owner = "ours"

// store is the shared folder or the S3 folder. The S3 server keeps its objects as files, so both are read alike.
type store struct {
	// dir is where the controller sees it, and url is where the hosts do.
	dir, url string
	only     lab.Args
	newest   taken
}

// taken is a snapshot that has been seen to restore.
type taken struct {
	name, fingerprint string
	// writes were acknowledged before it was begun.
	writes []write
}

type stores struct {
	w   *world
	all []*store
	// old counts the snapshots that addOld has made.
	old int
}

func storeOptions() lab.Args {
	return lab.Args{
		"cluster": owner, "dir": fast + "/backups/p1", "s3_bucket": "backups", "s3_folder": "p1", "s3_region": "us-east-1",
		"s3_endpoint": "http://" + s3ProxyAddress, "s3_access_key": lab.AccessKey, "s3_secret_key": lab.SecretKey, "timeout": "4s",
	}
}

func ownName(series, cluster string, at time.Time) string {
	return snapshot.OwnName{Name: series, Cluster: cluster, Node: "node1", Time: at}.String()
}

func newStores(w *world) *stores {
	s := &stores{w: w, all: []*store{
		{dir: inLab("backups/p1"), url: fast + "/backups/p1", only: lab.Args{"s3_bucket": nil, "s3_folder": nil, "s3_endpoint": nil}},
		{dir: inLab("s3/backups/p1"), url: "s3://backups/p1", only: lab.Args{"dir": nil}},
	}}
	long := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, in := range s.all {
		for _, name := range []string{
			ownName(snapshot.Scheduled, "other", long), ownName(snapshot.Scheduled, owner+"2", time.Now()), ownName("pre-upgrade", owner, long),
			"." + ownName(snapshot.Scheduled, "other", long.Add(time.Hour)) + ".partial",
			"../p11/" + ownName(snapshot.Scheduled, owner, long), "below/" + ownName(snapshot.Scheduled, owner, long),
			"etcd-snapshot-node1-1700000000", "etcd-2020-01-01_00:00:00/snapshot.db", "notes.txt",
		} {
			w.plant(filepath.Join(in.dir, name), []byte("not for pruning"))
		}
	}
	return s
}

// takeFirst gives each store a snapshot, so that there always is a newest one.
func (s *stores) takeFirst() { s.w.take(step{"save", noFault, before}, save(s.w)) }

// names lists our scheduled snapshots that are not empty, oldest first.
func (in *store) names() []string {
	paths, _ := filepath.Glob(filepath.Join(in.dir, snapshot.Scheduled+"_*_"+owner+"_*"))
	var names []string
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Size() > 0 {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}

// addOld gives a prune work: old snapshots that are worthless, and an empty one that is newer than all.
func (s *stores) addOld(count int) {
	for _, in := range s.all {
		for n := range count {
			lab.WriteFile(s.w.t, in.dir, ownName(snapshot.Scheduled, owner, time.Unix(16e8+int64(s.old+n), 0)), []byte("old"))
		}
		lab.WriteFile(s.w.t, in.dir, ownName(snapshot.Scheduled, owner, time.Now()), nil)
	}
	s.old += count
}

func (s *stores) holdAtMost(count int) error {
	for _, in := range s.all {
		if names := in.names(); len(names) > count {
			return fmt.Errorf("%s holds %v, and retention is %d", in.url, names, count)
		}
	}
	return nil
}

// checkNewest drills a newest snapshot that it has not seen before. One that it has seen must be the same file still.
func (s *stores) checkNewest(in *store, acknowledged []write) error {
	names := in.names()
	if len(names) == 0 || names[len(names)-1] < in.newest.name {
		return fmt.Errorf("%s has lost %q, and holds %v", in.url, in.newest.name, names)
	}
	now := taken{names[len(names)-1], fingerprint(filepath.Join(in.dir, names[len(names)-1])), acknowledged}
	if now.name == in.newest.name {
		if now.fingerprint != in.newest.fingerprint {
			return fmt.Errorf("%s in %s was rewritten", now.name, in.url)
		}
		return nil
	}
	keys := []string{plantedKey}
	for _, next := range acknowledged {
		keys = append(keys, next.key)
	}
	args := storeOptions().With(in.only, lab.Args{"src": "latest", "age_identity_file": ageKeyFile, "expect_keys": keys, "timeout": "30s"})
	result := (&controller{w: s.w}).run(call{host: s.w.hosts[0], module: "etcd_restore_drill", args: args}, nil)
	if !succeeded(result) || result.Get("src").Str != in.url+"/"+now.name {
		return fmt.Errorf("the drill of %s in %s says: %.500s", now.name, in.url, result.Get("msg").Str)
	}
	in.newest = now
	return nil
}
