package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"etcdops/internal/version"
	"etcdops/tests/lab"
)

// ansibleTasks uses the package, over SSH, with become and pipelining.
func ansibleTasks(b *bench) {
	lab.Must(b.t, os.Setenv("ANSIBLE_COLLECTIONS_PATH", b.t.TempDir()))
	b.run("ansible-galaxy", "collection", "install", "--offline", filepath.Join(lab.Root(), "dist", "etcdops-etcd-"+version.Number+".tar.gz"))
	b.run("hosts.sh", "cluster", "host", "1")
	const ssl = "/etc/ssl/etcd/ssl/"
	lookUps := func(task lab.Args) func() sample {
		return func() sample {
			const count = 20
			tasks := make([]lab.Args, count)
			for i := range tasks {
				tasks[i] = task
			}
			return sample{took: b.play(tasks...) / count}
		}
	}
	b.compare(row{
		work: "A warm look-up task over SSH", peerName: "command: etcdctl member list", target: 0.25, rounds: 3,
		ours: lookUps(lab.Args{"etcdops.etcd.etcd_member_info": lab.Args{"host": "10.20.0.1"}}),
		peer: lookUps(lab.Args{"command": "etcdctl member list --cacert " + ssl + "ca.pem --cert " + ssl + "admin-node1.pem --key " + ssl + "admin-node1-key.pem"}),
	})

	pruning := func(tasks ...lab.Args) func() sample {
		return func() sample {
			b.run("hosts.sh", "run", "1", "sh", "-ec", `cd /var/backups; for n in $(seq 100); do d=etcd-$(date -d "2025-01-01 $n days" +%F_%T); mkdir -p $d; echo data >$d/snapshot.db; done`)
			took := b.play(tasks...)
			b.run("hosts.sh", "run", "1", "sh", "-c", `test $(ls -d /var/backups/etcd-* | wc -l) = 1`)
			return sample{took: took}
		}
	}
	b.compare(row{
		work: "Prune 100 kubespray folders over SSH", peerName: "find, and a loop of file", target: 0.02, rounds: 1,
		ours: pruning(lab.Args{"etcdops.etcd.etcd_snapshot_prune": lab.Args{"dir": "/var/backups", "retention": 1}}),
		peer: pruning(
			lab.Args{"find": lab.Args{"paths": "/var/backups", "patterns": "etcd-*", "file_type": "directory"}, "register": "found"},
			lab.Args{"file": lab.Args{"path": "{{ item }}", "state": "absent"}, "loop": "{{ (found.files | map(attribute='path') | sort)[:-1] }}"},
		),
	})
	b.run("hosts.sh", "poweroff", "1")
}

// play returns the time that the tasks took, by the controller's clock and without Ansible's start-up.
func (b *bench) play(tasks ...lab.Args) time.Duration {
	dir, home := b.t.TempDir(), os.Getenv("LAB")
	all := append([]lab.Args{{"set_fact": lab.Args{"began": "{{ now().timestamp() }}"}}}, tasks...)
	all = append(all, lab.Args{"debug": lab.Args{"msg": "{{ now().timestamp() - began | float }} seconds"}})
	play := lab.Args{"hosts": "all", "gather_facts": false, "become": true, "tasks": all}
	command := exec.Command("ansible-playbook", "-i", "10.20.0.1,", lab.WriteFile(b.t, dir, "play.json", fmt.Appendf(nil, "[%s]", play.JSON())))
	command.Dir, command.Env = dir, append(os.Environ(), "ANSIBLE_PIPELINING=1", "ANSIBLE_PYTHON_INTERPRETER=/usr/bin/python3",
		fmt.Sprintf("ANSIBLE_SSH_ARGS=-F %s -i %s/ssh-key -o ControlPath=%[2]s/ssh-%%h", filepath.Join(lab.Root(), "tests/hosts/ssh_config"), home))
	out, err := command.CombinedOutput()
	match := regexp.MustCompile(`([\d.]+) seconds`).FindSubmatch(out)
	if err != nil || match == nil {
		b.t.Fatalf("%v\n%s", err, out)
	}
	took, err := time.ParseDuration(string(match[1]) + "s")
	lab.Must(b.t, err)
	return took
}
