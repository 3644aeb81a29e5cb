package main

import (
	"os"
	"os/exec"
	"strings"

	"etcdops/tests/lab"
)

func restore(b *bench) {
	e, work := b.gigabyte(), b.t.TempDir()
	e.Members[0].AwaitHealthy()
	bucket := lab.StartS3(b.t, "minio").NewBucket(b.t, false)
	take := func(args lab.Args) string {
		return lab.Call(b.t, "etcd_snapshot", e.Connection().With(args)).Changed().Get("snapshots.0.path").Str
	}
	plain, packed := take(lab.Args{"dir": b.t.TempDir(), "compression": "none"}), take(bucket.Args())
	e.Stop()
	fresh := func(commands func() []*exec.Cmd) func() sample {
		return func() sample {
			lab.Must(b.t, os.RemoveAll(work))
			lab.Must(b.t, os.Mkdir(work, 0o700))
			return b.measure(commands()...)
		}
	}
	ours := func(src string) func() sample {
		args := bucket.Args().With(lab.Args{"src": src, "data_dir": work + "/data", "member_name": "default", "peer_urls": "http://localhost:2380"})
		return fresh(func() []*exec.Cmd { return []*exec.Cmd{lab.Command(b.t, "etcd_restore", args)} })
	}
	etcdutl := func(file string) *exec.Cmd {
		return exec.Command(e.Tool("etcdutl"), "snapshot", "restore", file, "--data-dir", work+"/data", "--bump-revision=1000000000", "--mark-compacted")
	}
	b.compare(row{
		work: "Restore 1 GB from a plain file", peerName: "etcdutl snapshot restore, with a bump", target: 1.1, rounds: 5,
		ours: ours(plain), peer: fresh(func() []*exec.Cmd { return []*exec.Cmd{etcdutl(plain)} }),
	})
	b.compare(row{
		work: "Restore it from zstd on S3", peerName: "rclone, zstd -d and etcdutl in turn", target: 0.8, rounds: 5,
		ours: ours(packed),
		peer: fresh(func() []*exec.Cmd {
			rclone := b.rclone(bucket.S3, "copyto", ":s3:"+strings.TrimPrefix(packed, "s3://"), work+"/s.db.zst")
			return []*exec.Cmd{rclone, exec.Command("zstd", "-d", work+"/s.db.zst"), etcdutl(work + "/s.db")}
		}),
	})
}
