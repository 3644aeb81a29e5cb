package integration

import (
	"testing"

	"github.com/stretchr/testify/require"

	"etcdops/tests/lab"
)

func remove(t *testing.T, connection args, more ...args) lab.Result {
	t.Helper()
	return lab.Call(t, "etcd_member", connection.With(args{"state": "absent"}).With(more...))
}

func TestRemoveExactlyOne(t *testing.T) {
	each(t, etcdVersions, func(t *testing.T, version string) {
		e := lab.StartEtcd(t, lab.EtcdSpec{Hosts: []int{1, 2, 21, 22, 23}, Version: version})
		leaver := e.Members[1]
		leaver.Lead()
		target := args{"host": leaver.Host}

		predicted := remove(t, e.Connection(), target, lab.Check).Changed()
		require.Contains(t, predicted.Get("diff.before").Str, leaver.HexID())
		require.NotContains(t, predicted.Get("diff.after").Str, leaver.HexID())
		require.Len(t, leaver.Names(), 5)

		// The only endpoint is the leader that leaves, and the cluster is so new that etcd refuses at first.
		done := remove(t, args{"endpoints": leaver.ClientURL}, target).Changed()
		require.Equal(t, leaver.HexID(), done.Get("member.id").Str)
		require.Equal(t, predicted.Get("members").Raw, done.Get("members").Raw)
		status, err := e.Members[0].Client.Status(e.Ctx(), e.Members[0].ClientURL)
		require.NoError(t, err)
		require.Equal(t, done.Get("new_leader.id").Str, (&lab.Member{ID: status.Leader}).HexID())
		e.Members[0].AwaitHealthy()
		require.Equal(t, []string{"node1", "node21", "node22", "node23"}, e.Members[0].Names())

		require.Equal(t, "null", remove(t, e.Connection(), target).OK().Get("member").Raw)
	})
}

func TestTheQuorumGuard(t *testing.T) {
	t.Parallel()
	e := startEtcd(t, 1, 2, 3)
	e.Members[0].Lead()
	e.Members[2].Kill()
	for _, mode := range []args{lab.Check, {}} {
		remove(t, e.Connection(), mode, args{"name": "node2"}).Refused("1 of the 2 voters", "quorum needs 2", "node3")
	}
	remove(t, e.Connection(), args{"name": "node2", "force": true, "timeout": 2}).Refused("etcd did not remove", "unhealthy cluster")
	remove(t, e.Connection(), args{"name": "node3", "host": e.Subnet + "9"}).Refused("disagree")
	remove(t, e.Connection()).Refused("no member is named")
	require.Len(t, e.Members[0].Names(), 3)

	remove(t, e.Connection(), args{"peer_url": e.Members[2].PeerURL}).Changed()
	remove(t, e.Connection(), args{"id": e.Members[1].HexID()}).Changed()
	remove(t, e.Connection(), args{"name": "node1", "force": true}).Refused("last voter")
	e.Members[0].Put("still", "serving")
}

func TestWithoutQuorumNothingIsConcluded(t *testing.T) {
	t.Parallel()
	e := startEtcd(t, 1, 2, 3, 4)
	e.Members[2].Kill()
	e.Members[3].Kill()
	connection := e.Connection().With(args{"timeout": 1})
	require.Len(t, lookUp(t, connection).OK().Warned("no quorum").Strings("members"), 4)
	remove(t, connection, args{"host": e.Subnet + "9"}).Refused("no quorum", "restore.yml")
	remove(t, connection, args{"name": "node4", "force": true}).Refused("no quorum")
}

func TestAnUnstartedMember(t *testing.T) {
	t.Parallel()
	e := startEtcd(t)
	addUnstarted(t, e, 2)
	remove(t, e.Connection(), args{"name": "node2"}).Refused("no name yet")
	require.Equal(t, `["",true,false,[]]`, remove(t, e.Connection(), args{"host": e.Subnet + "2"}).Changed().Get("member.[name,learner,started,client_urls]").Raw)
	remove(t, e.Connection(), args{"name": "node2"}).OK()
}
