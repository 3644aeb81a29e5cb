package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"etcdops/internal/snapshot"
	"etcdops/tests/lab"
)

func pruneScaling(b *bench) {
	planning := func(count, times int) func() sample {
		dir := b.t.TempDir()
		for i := range count {
			name := snapshot.OwnName{Name: snapshot.Scheduled, Cluster: "bench", Node: "node", Time: time.Unix(1e9+int64(i)*60, 0)}
			lab.WriteFile(b.t, dir, name.String(), []byte("data"))
		}
		return func() sample {
			once := b.module("etcd_snapshot_prune", lab.Args{"dir": dir, "retention": "hourly=24,daily=7", "_ansible_check_mode": true})
			return sample{once.took * time.Duration(times), once.peak * int64(times)}
		}
	}
	b.compare(row{
		work: "Plan to prune 100,000 snapshots", peerName: "ten times the plan for 10,000", target: 1.2, rounds: 5,
		ours: planning(100_000, 1), peer: planning(10_000, 10),
	})
}

// gigabyte is a member with 250,000 keys of text and random names, which compress about ten to one.
func (b *bench) gigabyte() *lab.Etcd {
	if b.large != nil {
		return b.large
	}
	fmt.Fprintln(os.Stderr, "Filling a 1 GB database")
	b.large = lab.StartEtcd(b.t, lab.EtcdSpec{Flags: []string{"--quota-backend-bytes=8589934592"}})
	for batch := range 2500 {
		puts := make([]clientv3.Op, 100)
		for i := range puts {
			var value strings.Builder
			for field := 0; value.Len() < 3700; field++ {
				fmt.Fprintf(&value, `{"name":"container-%d","id":"%s","image":"registry.example/team/service:stable",%s},`, field, rand.Text(), boilerplate)
			}
			puts[i] = clientv3.OpPut(fmt.Sprintf("/registry/pods/%d/%d", batch, i), value.String()[:3700])
		}
		_, err := b.large.Members[0].Client.Txn(b.large.Ctx()).Then(puts...).Commit()
		lab.Must(b.t, err)
	}
	return b.large
}

const boilerplate = `"imagePullPolicy":"IfNotPresent","terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File",` +
	`"resources":{"requests":{"cpu":"100m","memory":"128Mi"}}`

func save(b *bench) {
	e, dir := b.gigabyte(), b.t.TempDir()
	s3 := lab.StartS3(b.t, "minio")
	toDisk := e.Connection().With(lab.Args{"dir": dir, "cluster": "bench"})
	emptied := func(measure func() sample) func() sample {
		return func() sample {
			b.run("find", dir, "-type", "f", "-delete")
			return measure()
		}
	}
	etcdctl := emptied(func() sample {
		return b.measure(exec.Command(e.Tool("etcdctl"), "--endpoints", e.Members[0].ClientURL, "snapshot", "save", dir+"/peer.db"))
	})
	for _, variant := range []struct {
		work   string
		target float64
		args   lab.Args
	}{
		{"Save 1 GB, verified and compressed, to disk", 1, toDisk},
		{"The same to disk and S3", 1.2, toDisk.With(s3.NewBucket(b.t, false).Args())},
	} {
		b.compare(row{
			work: variant.work, peerName: "etcdctl snapshot save", target: variant.target, rounds: 5,
			ours: emptied(func() sample { return b.module("etcd_snapshot", variant.args) }), peer: etcdctl,
		})
	}
	plain, err := os.Stat(dir + "/peer.db")
	lab.Must(b.t, err)
	fmt.Fprintf(os.Stderr, "The database has %s, and packs to %s\n", megabytes(plain.Size()), megabytes(lab.Call(b.t, "etcd_snapshot", toDisk).Get("snapshots.0.size").Int()))
	s3.Kill()
}
