package integration

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	clientv3 "go.etcd.io/etcd/client/v3"

	"etcdops/tests/lab"
)

func defrag(t *testing.T, e *lab.Etcd, more ...args) lab.Result {
	t.Helper()
	return lab.Call(t, "etcd_defrag", e.Connection().With(more...))
}

func TestDefrag(t *testing.T) {
	each(t, etcdVersions, func(t *testing.T, version string) {
		e := lab.StartEtcd(t, lab.EtcdSpec{Hosts: []int{1, 2, 3}, Version: version, Flags: []string{"--quota-backend-bytes=16000000"}})
		leader := e.Members[1]
		leader.Lead()
		for range 4 {
			leader.Fill(2)
		}
		for _, m := range e.Members {
			lab.Eventually(t, func() error { // a member tells its size as of its last commit
				status, err := m.Client.Status(t.Context(), m.ClientURL)
				if err == nil && status.DbSize < 8<<20 {
					err = fmt.Errorf("%s has %d bytes", m.Name, status.DbSize)
				}
				return err
			})
		}
		small := args{"min_db_size": "4MiB"}
		require.Contains(t, defrag(t, e).OK().Get("members.0.reason").Str, "min_db_size")
		require.Contains(t, defrag(t, e, small).OK().Get("members.0.reason").Str, "is free")
		defrag(t, e, small, lab.Check, args{"compact": true}).Changed()

		done := defrag(t, e, small, args{"compact": true}).Changed()
		require.Equal(t, "[true,true,true]", done.Get("members.#.defragmented").Raw)
		require.Equal(t, leader.Name, done.Get("members.2.name").Str)
		require.NotEqual(t, leader.HexID(), health(t, e.Connection()).Get("leader").Str)
		for _, m := range done.Get("members").Array() {
			require.Less(t, m.Get("size_after").Int(), m.Get("size_before").Int()/2)
		}
		defrag(t, e, small, args{"compact": true}).OK()

		var err error
		for i := 0; err == nil && i < 100; i++ {
			_, err = leader.Client.Put(t.Context(), "big", strings.Repeat("x", 1<<20))
		}
		require.ErrorContains(t, err, "database space exceeded")
		defrag(t, e).OK().Warned("NOSPACE")
		rescue := args{"compact": true, "disarm": true}
		require.NotEmpty(t, defrag(t, e, rescue).Changed().Strings("disarmed"))
		defrag(t, e, rescue).OK()
		leader.Put("writable", "again")

		raise(t, leader, pb.AlarmType_CORRUPT)
		defrag(t, e, rescue).Refused("CORRUPT")
		require.Equal(t, []string{"CORRUPT"}, health(t, e.Connection()).Strings("alarms.#.alarm"))
	})
}

func TestDefragSparesQuorum(t *testing.T) {
	t.Parallel()
	e := startEtcd(t, 1, 2, 3)
	e.Members[0].Lead()
	e.Members[2].Kill()
	for _, mode := range []args{lab.Check, {}} {
		defrag(t, e, mode, args{"min_db_size": 0, "min_free_percent": 0}).Refused("none to spare", "node3")
	}
}

func TestALongDefragFinishes(t *testing.T) {
	t.Parallel()
	e := startEtcd(t)
	always := args{"min_db_size": 0, "min_free_percent": 0, "timeout": 2, "endpoints": e.Members[0].Delaying("Defragment", 31*time.Second)}
	defrag(t, e, always, args{"defrag_timeout": 1}).FailedHalfway("defrag_timeout")
	defrag(t, e, always).Changed().Warned("the cluster pauses")
}

// etcd counts the pages that a compaction frees only some commits later, and an idle member makes none.
func TestDefragSeesWhatItsCompactionFreed(t *testing.T) {
	each(t, etcdVersions, func(t *testing.T, version string) {
		e := lab.StartEtcd(t, lab.EtcdSpec{Version: version})
		for round := range 15 {
			e.Members[0].Fill(4)
			_, err := e.Members[0].Client.Delete(t.Context(), "/fill/", clientv3.WithPrefix())
			require.NoError(t, err)
			done := defrag(t, e, args{"compact": true, "min_db_size": "1MiB", "min_free_percent": 90}).Changed()
			require.True(t, done.Get("members.0.defragmented").Bool(), "round %d: %s", round, done.Raw)
		}
	})
}
