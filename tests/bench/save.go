package main

import (
	"fmt"
	"os"
	"os/exec"

	"etcdops/tests/lab"
)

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
		{"Save 1 GB, verified and compressed, to disk", 0.75, toDisk},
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
