// Command demo shows the shipped playbooks at work on a real etcd and a real S3 server, all on loopback.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"etcdops/tests/lab"
)

func main() {
	lab.Program(func(t *lab.Session) {
		heading("Starting five etcd members and an S3 server")
		spec := lab.EtcdSpec{Hosts: []int{1, 2, 21, 22, 23}, TLS: true}
		if lab.Reserve(t, "127.20.0.") {
			spec.Subnet = "127.20.0."
		}
		d := demo{t, lab.StartEtcd(t, spec), lab.StartS3(t, "versitygw").NewBucket(t, false), lab.NewAnsible(t, "ansible").FromCheckout()}
		d.ansible.Inventory(d.etcd, nil, nil)
		d.ansible.Env = append(d.ansible.Env, "ANSIBLE_DISPLAY_SKIPPED_HOSTS=0", "TERM="+os.Getenv("TERM"))
		d.removeMember()
		d.pruneSnapshots()
		heading("Done. Stopping all that was started")
	})
}

type demo struct {
	t       *lab.Session
	etcd    *lab.Etcd
	bucket  *lab.Bucket
	ansible *lab.Ansible
}

func heading(text string) { fmt.Printf("\n=== %s\n\n", text) }

func (d demo) show(command *exec.Cmd) {
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	lab.Must(d.t, d.t.Run(command))
}

func (d demo) play(playbook string, vars lab.Args, flags ...string) {
	fmt.Printf("$ ansible-playbook playbooks/%s.yml %s\n", playbook, strings.Join(flags, " "))
	vars = vars.With(lab.Args{"skip_confirmation": true})
	d.show(d.ansible.Command("ansible-playbook", d.ansible.PlaybookArgs(lab.Playbook(playbook), vars, flags)...))
}

func (d demo) showMembers() {
	first := d.etcd.Members[0]
	command := exec.Command(lab.Executable("etcd_member_info"),
		"--endpoints", first.ClientURL, "--ca-cert", d.etcd.PKI.CA(), "--client-cert", first.AdminCert, "--client-key", first.AdminKey)
	command.Env = lab.Env(d.t)
	d.show(command)
}

func (d demo) removeMember() {
	heading(fmt.Sprintf("Before: a grep for %s would match four of these", d.etcd.Members[1].Host))
	d.showMembers()
	heading("Removing node2")
	d.play("remove_member", lab.Args{}, "-e", "node=node2", "--diff")
	heading("After: exactly one member has left")
	d.showMembers()
	if names := d.etcd.Members[0].Names(); !slices.Equal(names, []string{"node1", "node21", "node22", "node23"}) {
		d.t.Fatalf("the wrong members remain: %v", names)
	}
}

func (d demo) pruneSnapshots() {
	dir, content := d.t.TempDir(), lab.Snapshot(d.t, d.etcd.Members[0])
	var names []string
	for i, node := range []string{"zulu", "zulu", "zulu", "alpha", "alpha"} {
		name := fmt.Sprintf("etcd-snapshot-%s-%d", node, time.Now().Add(time.Duration(i-5)*time.Minute).Unix())
		lab.Must(d.t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
		d.bucket.Put("etcd/"+name, content)
		names = append(names, name)
	}
	showStores := func() (local, remote []string) {
		local, remote = lab.Files(d.t, dir), d.bucket.Keys()
		fmt.Printf("On disk:\n  %s\nOn S3:\n  %s\n", strings.Join(local, "\n  "), strings.Join(remote, "\n  "))
		return local, remote
	}
	heading("Before: a snapshot each minute, from a node that was renamed from zulu to alpha")
	showStores()
	heading("Pruning with retention 2")
	vars := d.bucket.Args().With(lab.Args{"dir": dir, "s3_folder": "etcd", "verify": true}).Prefixed("etcd_snapshot_prune_")
	d.play("prune_snapshots", vars, "--limit", "node1", "-e", "etcd_snapshot_prune_retention=2")
	heading("After: the newest two remain, whatever the node was called")
	if local, remote := showStores(); !slices.Equal(local, names[3:]) || !slices.Equal(remote, []string{"etcd/" + names[3], "etcd/" + names[4]}) {
		d.t.Fatalf("the wrong snapshots remain")
	}
}
