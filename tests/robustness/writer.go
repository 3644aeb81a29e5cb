package main

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
)

// write is one that a cluster acknowledged.
type write struct {
	key     string
	cluster uint64
}

// writer writes through every host, member or not: one that starts a cluster of its own then shows as a lost write.
type writer struct {
	mutex        sync.Mutex
	acknowledged []write
}

const written = "/written/"

func startWriter(hosts []*host) *writer {
	w := &writer{}
	for _, h := range hosts {
		go func() {
			for n := 0; ; n++ {
				time.Sleep(150 * time.Millisecond)
				_ = w.write(h, fmt.Sprint(h.number, "/", n)) // only what is acknowledged counts
			}
		}()
	}
	return w
}

func (w *writer) write(via *host, name string) error {
	answer, err := ask(func(ctx context.Context) (*clientv3.PutResponse, error) {
		return via.client.Put(ctx, written+name, name)
	})
	if err == nil {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.acknowledged = append(w.acknowledged, write{written + name, answer.Header.ClusterId})
	}
	return err
}

func (w *writer) soFar() []write {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return slices.Clone(w.acknowledged)
}

// restored keeps the writes that the snapshot must hold, and those that the new cluster has taken since.
func (w *writer) restored(snapshot []write, cluster uint64) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.acknowledged = slices.Concat(snapshot, slices.DeleteFunc(w.acknowledged, func(next write) bool { return next.cluster != cluster }))
}
