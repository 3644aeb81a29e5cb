package integration

import (
	"testing"

	"github.com/stretchr/testify/require"
	pb "go.etcd.io/etcd/api/v3/etcdserverpb"

	"etcdops/tests/lab"
)

func health(t *testing.T, more ...args) lab.Result {
	t.Helper()
	return lab.Call(t, "etcd_health", args{}.With(more...))
}

func raise(t *testing.T, m *lab.Member, alarm pb.AlarmType) {
	request := &pb.AlarmRequest{Action: pb.AlarmRequest_ACTIVATE, MemberID: m.ID, Alarm: alarm}
	_, err := pb.NewMaintenanceClient(m.Client.ActiveConnection()).Alarm(t.Context(), request)
	require.NoError(t, err)
}

func TestHealth(t *testing.T) {
	each(t, etcdVersions, func(t *testing.T, version string) {
		e := lab.StartEtcd(t, lab.EtcdSpec{Hosts: []int{1, 2, 3}, Version: version})
		leader, all := e.Members[0], args{"require": "all"}
		leader.Lead()
		one := args{"endpoints": leader.ClientURL, "timeout": 2}
		result := health(t, one, all).OK()
		require.Equal(t, `[true,true,1,"`+leader.HexID()+`",[]]`, result.Get("[healthy,has_quorum,can_lose,leader,alarms]").Raw)
		for _, m := range result.Get("members").Array() {
			require.Contains(t, m.Get("version").Str, version)
			require.Positive(t, min(m.Get("db_size").Int(), m.Get("db_size_in_use").Int(), m.Get("raft_index").Int()))
		}

		e.Members[1].Freeze()
		require.Equal(t, "[false,true,0]", health(t, one).OK().Get("[healthy,has_quorum,can_lose]").Raw)
		health(t, one, all).Refused("node2")
		e.Members[2].Kill()
		require.Len(t, health(t, one).Refused("no quorum").Strings("members"), 3)
		require.False(t, health(t, one, args{"require": "none"}).OK().Get("has_quorum").Bool())
		e.Members[1].Thaw()
		e.Members[2].Start()
		health(t, one, all, args{"wait": "1m"}).OK()

		raise(t, leader, pb.AlarmType_NOSPACE)
		require.Equal(t, `[{"alarm":"NOSPACE","member_id":"`+leader.HexID()+`"}]`, health(t, one, all).Refused("NOSPACE").Get("alarms").Raw)
	})
}
