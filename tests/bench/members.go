package main

import (
	"os/exec"

	"etcdops/tests/lab"
)

func lookUp(b *bench) {
	e := lab.StartEtcd(b.t, lab.EtcdSpec{Hosts: []int{1, 2, 3}, TLS: true})
	m := e.Members[0]
	b.compare(row{
		work: "Look up a member", peerName: "etcdctl member list", target: 1, rounds: 101,
		ours: func() sample {
			return b.module("etcd_member_info", e.Connection().With(lab.Args{"endpoints": m.ClientURL, "host": m.Host}))
		},
		peer: func() sample {
			return b.measure(exec.Command(e.Tool("etcdctl"), "member", "list", "--endpoints", m.ClientURL, "--cacert", e.PKI.CA(), "--cert", m.AdminCert, "--key", m.AdminKey))
		},
	})
	e.Stop()
}
