package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"strings"

	clientv3 "go.etcd.io/etcd/client/v3"

	"etcdops/tests/lab"
)

// gigabyte is a member that the groups share.
func (b *bench) gigabyte() *lab.Etcd {
	if b.shared == nil {
		b.shared = b.database(1)
	}
	return b.shared
}

// database is a member with 250,000 keys for each gigabyte, of text and random names.
func (b *bench) database(gigabytes float64) *lab.Etcd {
	fmt.Fprintf(os.Stderr, "Filling a database of %g GB\n", gigabytes)
	e := lab.StartEtcd(b.t, lab.EtcdSpec{Flags: []string{"--quota-backend-bytes=12000000000", "--snapshot-count=100", "--snapshot-catchup-entries=10"}})
	for batch := range int(2500 * gigabytes) {
		puts := make([]clientv3.Op, 100)
		for i := range puts {
			var value strings.Builder
			for field := 0; value.Len() < 3700; field++ {
				fmt.Fprintf(&value, `{"name":"container-%d","id":"%s","image":"registry.example/team/service:stable",%s},`, field, rand.Text(), boilerplate)
			}
			puts[i] = clientv3.OpPut(fmt.Sprintf("/registry/pods/%d/%d", batch, i), value.String()[:3700])
		}
		_, err := e.Members[0].Client.Txn(e.Ctx()).Then(puts...).Commit()
		lab.Must(b.t, err)
	}
	return e
}

const boilerplate = `"imagePullPolicy":"IfNotPresent","terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File",` +
	`"resources":{"requests":{"cpu":"100m","memory":"128Mi"}}`
