package main

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"etcdops/internal/wait"
	"etcdops/tests/lab"
)

// world is five hosts, an S3 server and a writer, with a model of what they must hold.
type world struct {
	t    *lab.Session
	seed uint64
	// random starts anew for each step, so that what one step draws does not shift the next.
	random *rand.Rand
	step   int

	hosts, voters []*host
	writer        *writer
	stores        *stores
	s3            *s3Proxy
	// bystanders are the files that nothing may touch, with their fingerprints.
	bystanders map[string]string

	mutex   sync.Mutex
	history []string
}

func newWorld(t *lab.Session, seed uint64, product string) *world {
	w := &world{t: t, seed: seed, random: rand.New(rand.NewPCG(seed, 0)), bystanders: map[string]string{}}
	lab.Must(t, os.Setenv("LAB_ETCD", []string{"3.5", "3.6", "3.7"}[seed%3]))
	run(t, "hosts.sh", "cluster disks 1 2 3")
	// Their addresses start with a member's.
	run(t, "hosts.sh", "spare disks 21 22")
	run(t, "hosts.sh", "s3")
	for _, number := range []int{1, 2, 3, 21, 22} {
		h := &host{t: t, number: number, configured: fast + "/a/one", dataDir: fast + "/a/one"}
		h.connect()
		run(t, "cp", product, h.outside(executable))
		for _, name := range []string{"a/one.notes", "a/one2/member.txt", "b/two-old/snapshot.db"} {
			w.plant(h.outside(name), []byte(name))
		}
		w.hosts = append(w.hosts, h)
	}
	w.voters, w.s3, w.writer = slices.Clone(w.hosts[:3]), startS3Proxy(t), startWriter(w.hosts)
	w.plantSecrets()
	w.fill("/ballast/", pick(w, 2, 9)) // the larger one goes to S3 in parts
	w.stores = newStores(w)
	return w
}

func pick[T any](w *world, choices ...T) T { return choices[w.random.IntN(len(choices))] }

func without(hosts []*host, gone ...*host) []*host {
	return slices.DeleteFunc(slices.Clone(hosts), func(h *host) bool { return slices.Contains(gone, h) })
}

// put insists on a write that the suite itself needs.
func (w *world) put(key, value string) {
	lab.Eventually(w.t, func() error {
		_, err := ask(func(ctx context.Context) (*clientv3.PutResponse, error) {
			return w.voters[0].client.Put(ctx, key, value)
		})
		return err
	})
}

// fill writes so many MiB that do not compress.
func (w *world) fill(prefix string, mebibytes int) {
	source, value := rand.NewChaCha8([32]byte{}), make([]byte, 1<<20)
	for i := range mebibytes {
		_, _ = source.Read(value)
		w.put(fmt.Sprint(prefix, i), string(value))
	}
}

// connection is the options with which a host reaches the members among via.
func connection(from *host, via []*host) lab.Args {
	const ssl = "/etc/ssl/etcd/ssl/"
	var endpoints []string
	for _, h := range via {
		endpoints = append(endpoints, h.clientURL())
	}
	// The timeout outlasts the five seconds in which etcd refuses a change of members.
	return lab.Args{
		"endpoints": endpoints, "timeout": "8s",
		"ca_cert": ssl + "ca.pem", "client_cert": fmt.Sprint(ssl, "admin-", from, ".pem"), "client_key": fmt.Sprint(ssl, "admin-", from, "-key.pem"),
	}
}

func (w *world) note(format string, args ...any) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.history = append(w.history, fmt.Sprintf("%s step %d: %.900s", time.Now().Format("15:04:05.000"), w.step, fmt.Sprintf(format, args...)))
}

// require ends the world, with what led up to it, if err shows the invariant broken.
func (w *world) require(holds invariant, err error) {
	if err == nil {
		return
	}
	w.mutex.Lock()
	for _, h := range w.hosts {
		fmt.Printf("--- %s\n", h)
		for line := range bytes.Lines(h.journal("--unit=etcd", "--lines=6", "--output=short-precise")) {
			fmt.Printf("%.330s\n", bytes.TrimSpace(line))
		}
	}
	w.t.Fatalf("%s\nseed %d, step %d %s %v", strings.Join(w.history[max(0, len(w.history)-40):], "\n"), w.seed, w.step, holds.heading(), err)
}

// await is require for what takes a while to come true.
func (w *world) await(holds invariant, check func() error) {
	w.require(holds, wait.Until(context.Background(), 45*time.Second, func() error { return wait.Again(check()) }))
}
