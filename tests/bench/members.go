package main

import (
	"context"
	"os/exec"
	"sync/atomic"
	"time"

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

// leaderRemoval has a writer on a follower, which gives a write 50 ms and then tries again.
func leaderRemoval(b *bench) {
	pause := func(remove func(e *lab.Etcd, leader *lab.Member)) func() sample {
		return func() sample {
			e := lab.StartEtcd(b.t, lab.EtcdSpec{Hosts: []int{1, 2, 3}})
			defer e.Stop()
			e.Members[0].Lead()
			// etcd takes no change of members until they have been connected for five seconds. This waits for that.
			lab.Eventually(b.t, func() error {
				added, err := e.Members[1].Client.MemberAddAsLearner(e.Ctx(), []string{e.NewMember(9).PeerURL})
				if err == nil {
					_, err = e.Members[1].Client.MemberRemove(e.Ctx(), added.Member.ID)
				}
				return err
			})
			var removed atomic.Bool
			longest := make(chan time.Duration)
			go func() { longest <- longestPause(e.Members[2], &removed) }()
			remove(e, e.Members[0])
			removed.Store(true)
			return sample{took: <-longest}
		}
	}
	b.compare(row{
		work: "A writer's longest pause as the leader leaves", peerName: "etcdctl member remove", target: 0.25, rounds: 5,
		ours: pause(func(e *lab.Etcd, leader *lab.Member) {
			b.module("etcd_member", e.Connection().With(lab.Args{"state": "absent", "host": leader.Host}))
		}),
		peer: pause(func(e *lab.Etcd, leader *lab.Member) {
			b.run(e.Tool("etcdctl"), "--endpoints", e.Members[1].ClientURL, "member", "remove", leader.HexID())
		}),
	})
}

// longestPause writes until three seconds after the removal, which outlasts the old leader's shutdown and an election.
func longestPause(via *lab.Member, removed *atomic.Bool) (longest time.Duration) {
	for last, end := time.Now(), time.Now(); time.Since(end) < 3*time.Second || time.Since(last) > 10*time.Millisecond; {
		ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
		if _, err := via.Client.Put(ctx, "key", "value"); err == nil {
			longest, last = max(longest, time.Since(last)), time.Now()
		}
		cancel()
		if !removed.Load() {
			end = time.Now()
		}
		if time.Since(last) > time.Minute {
			return time.Since(last)
		}
	}
	return longest
}
