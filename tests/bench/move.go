package main

import (
	"errors"
	"os"
	"os/exec"

	"etcdops/tests/lab"
)

// move goes from memory to the disk, since the machine may have no second disk.
func move(b *bench) {
	m := b.gigabyte().Members[0]
	m.Kill()
	defer m.Start()
	memory, disk := "/run/bench", b.t.TempDir()
	fresh := func(measure func() sample) func() sample {
		return func() sample {
			lab.Must(b.t, errors.Join(os.RemoveAll(memory), os.RemoveAll(disk+"/etcd")))
			b.run("cp", "-a", m.DataDir, memory)
			return measure()
		}
	}
	b.compare(row{
		work: "Move that member's data across file systems", peerName: "cp -a, and sync", target: 1.5, rounds: 5,
		ours: fresh(func() sample {
			return b.module("etcd_data_dir", lab.Args{"state": "moved", "src": memory, "path": disk + "/etcd"})
		}),
		peer: fresh(func() sample { return b.measure(exec.Command("cp", "-a", memory, disk+"/etcd"), exec.Command("sync")) }),
	})
	lab.Must(b.t, os.RemoveAll(memory))
}
