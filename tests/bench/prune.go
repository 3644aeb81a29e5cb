package main

import (
	"os/exec"
	"time"

	"golang.org/x/sync/errgroup"

	"etcdops/internal/snapshot"
	"etcdops/tests/lab"
)

func ownName(number int) string {
	return snapshot.OwnName{Name: snapshot.Scheduled, Cluster: "bench", Node: "node", Time: time.Unix(1e9+int64(number)*60, 0)}.String()
}

func (b *bench) fillFolder(dir string, count int) {
	for i := range count {
		lab.WriteFile(b.t, dir, ownName(i), []byte("data"))
	}
}

// times is a sample as it would be for so many times the work, if that grew in line.
func (s sample) times(factor float64) sample {
	return sample{time.Duration(float64(s.took) * factor), s.peak}
}

func pruneScaling(b *bench) {
	planning := func(count int) func() sample {
		dir := b.t.TempDir()
		b.fillFolder(dir, count)
		return func() sample {
			return b.module("etcd_snapshot_prune", lab.Args{"dir": dir, "retention": "hourly=24,daily=7", "_ansible_check_mode": true}).times(100_000 / float64(count))
		}
	}
	b.compare(row{
		work: "Plan to prune 100,000 snapshots", peerName: "ten times the plan for 10,000", target: inLine, rounds: 5,
		ours: planning(100_000), peer: planning(10_000),
	})
	deleting := func(count int) func() sample {
		dir := b.t.TempDir()
		return func() sample {
			b.fillFolder(dir, count)
			return b.module("etcd_snapshot_prune", lab.Args{"dir": dir, "retention": 1}).times(100_000 / float64(count))
		}
	}
	b.compare(row{
		work: "Prune 100,000 snapshots on disk", peerName: "ten times that for 10,000", target: inLine, rounds: 3,
		ours: deleting(100_000), peer: deleting(10_000),
	})
}

func (b *bench) rclone(server *lab.S3, args ...string) *exec.Cmd {
	command := exec.Command("rclone", args...)
	command.Env = lab.Env(b.t, "RCLONE_S3_PROVIDER=Minio", "RCLONE_S3_ENDPOINT="+server.URL, "RCLONE_S3_ACCESS_KEY_ID="+lab.AccessKey, "RCLONE_S3_SECRET_ACCESS_KEY="+lab.SecretKey)
	return command
}

func pruneOnS3(b *bench) {
	const count = 10_000
	server := lab.StartS3(b.t, "minio")
	defer server.Kill()
	filled := func(left int, measure func(*lab.Bucket) sample) func() sample {
		return func() sample {
			bucket := server.NewBucket(b.t, false)
			var uploads errgroup.Group
			uploads.SetLimit(16)
			for i := range count + left {
				uploads.Go(func() error { bucket.Put("etcd/"+ownName(i), []byte("data")); return nil })
			}
			_ = uploads.Wait() // a failure ends the run
			took := measure(bucket)
			if keys := bucket.Keys(); len(keys) != left {
				b.t.Fatalf("%d objects are left", len(keys))
			}
			return took
		}
	}
	b.compare(row{
		work: "Prune 10,000 of our snapshots on S3", peerName: "rclone delete", target: 0.6, rounds: 3,
		ours: filled(1, func(bucket *lab.Bucket) sample {
			return b.module("etcd_snapshot_prune", bucket.Args().With(lab.Args{"s3_folder": "etcd", "retention": 1}))
		}),
		peer: filled(0, func(bucket *lab.Bucket) sample {
			return b.measure(b.rclone(server, "delete", ":s3:"+bucket.Name+"/etcd"))
		}),
	})
}
