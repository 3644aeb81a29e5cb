package main

import (
	"fmt"
	"os"

	"etcdops/tests/lab"
)

// tenfold sets 8 GB, the most that etcd advises, against a tenth of it. The peaks show whether memory stays flat.
func tenfold(b *bench) {
	if b.shared != nil {
		b.shared.Stop()
	}
	type job struct {
		*lab.Etcd
		factor float64
		saved  string
	}
	large, small := &job{b.database(8), 1, b.t.TempDir()}, &job{b.database(0.8), 10, b.t.TempDir()}
	compare := func(work string, run func(*job) sample) {
		b.compare(row{
			work: work, peerName: "ten times that for 0.8 GB", target: inLine, rounds: 3,
			ours: func() sample { return run(large).times(large.factor) }, peer: func() sample { return run(small).times(small.factor) },
		})
	}
	bucket := lab.StartS3(b.t, "minio").NewBucket(b.t, false)
	compare("Save 8 GB to disk and S3", func(j *job) sample {
		return b.module("etcd_snapshot", j.Connection().With(bucket.Args(), lab.Args{"dir": j.saved, "cluster": fmt.Sprint(j.factor), "retention": 1}))
	})
	for _, j := range []*job{large, small} {
		j.Stop()
		lab.Must(b.t, os.RemoveAll(j.Members[0].DataDir))
	}
	compare("Restore 8 GB from zstd", func(j *job) sample {
		m := j.Members[0]
		defer os.RemoveAll(m.DataDir)
		return b.module("etcd_restore", lab.Args{"src": "latest", "dir": j.saved, "data_dir": m.DataDir, "member_name": m.Name, "peer_urls": m.PeerURL})
	})
}
