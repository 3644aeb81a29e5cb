package integration

import (
	"testing"

	"github.com/stretchr/testify/require"

	"etcdops/tests/lab"
)

func present(t *testing.T, e *lab.Etcd, m *lab.Member, more ...args) lab.Result {
	t.Helper()
	return lab.Call(t, "etcd_member", e.Connection().With(args{"state": "present", "name": m.Name, "peer_urls": m.PeerURL}).With(more...))
}

func promoted(t *testing.T, e *lab.Etcd, more ...args) lab.Result {
	t.Helper()
	return lab.Call(t, "etcd_member", e.Connection().With(args{"state": "promoted"}).With(more...))
}

func startLearner(m *lab.Member, added lab.Result) {
	m.Start("--initial-cluster-state=existing", "--initial-cluster="+added.Get("initial_cluster").Str)
}

func TestGrowFromOneToThree(t *testing.T) {
	each(t, etcdVersions, func(t *testing.T, version string) {
		e := lab.StartEtcd(t, lab.EtcdSpec{Version: version, TLS: true})
		second, third := e.NewMember(2), e.NewMember(3)
		predicted := present(t, e, second, lab.Check).Changed()
		require.Len(t, e.Members[0].Names(), 1)
		added := present(t, e, second).Changed()
		require.Equal(t, `["",true,false]`, added.Get("member.[name,learner,started]").Raw)
		require.Contains(t, predicted.Get("initial_cluster").Str, "node2="+second.PeerURL)
		require.Equal(t, added.Get("[member,initial_cluster]").Raw, present(t, e, second).OK().Get("[member,initial_cluster]").Raw)

		// It has not started, and the cluster goes on serving.
		e.Members[0].Put("kept", "yes")
		for _, mode := range []args{lab.Check, {}} {
			promoted(t, e, mode, args{"host": second.Host, "wait": 0.3}).Refused("never started")
			present(t, e, third, mode).Refused("learner")
		}
		startLearner(second, added)
		require.False(t, promoted(t, e, args{"name": "node2", "wait": 60}).Changed().Get("member.learner").Bool())
		promoted(t, e, args{"name": "node2"}).OK()

		// Right after the first, so etcd still calls itself unhealthy.
		startLearner(third, present(t, e, third).Changed())
		promoted(t, e, args{"peer_url": third.PeerURL, "wait": 60}).Changed()
		require.Equal(t, "yes", third.Get("kept"))
		present(t, e, third).OK()
	})
}

func TestALearnerThatDiedIsNotPromoted(t *testing.T) {
	t.Parallel()
	e := startEtcd(t)
	learner := e.NewMember(2)
	startLearner(learner, present(t, e, learner).Changed())
	promoted(t, e, lab.Check, args{"name": "node2", "wait": 60}).Changed()
	learner.Kill()
	promoted(t, e, args{"name": "node2", "wait": 1}).Refused("has not caught up")
	e.Members[0].Put("still", "serving")
}

func TestALearnerBehindAPasswordIsPromoted(t *testing.T) {
	t.Parallel()
	e := lab.StartEtcd(t, lab.EtcdSpec{Flags: []string{"--bcrypt-cost=4"}})
	enableLogin(t, e, "c0rrect horse")
	login, learner := args{"username": "root", "password": "c0rrect horse"}, e.NewMember(2)
	startLearner(learner, present(t, e, learner, login).Changed())
	promoted(t, e, login, args{"host": learner.Host, "wait": 60}).Changed()
}

func TestAdditionsThatAreRefused(t *testing.T) {
	t.Parallel()
	e := startEtcd(t, 1, 2, 3)
	e.Members[0].Lead()
	newcomer := e.NewMember(4)
	refuse := func(change args, want ...string) {
		t.Helper()
		for _, mode := range []args{lab.Check, {}} {
			present(t, e, newcomer, change, mode).Refused(want...)
		}
		require.Len(t, e.Members[0].Names(), 3)
	}
	refuse(args{"peer_urls": newcomer.Host + ":2380"}, "is not a URL")
	refuse(args{"peer_urls": "http://0.0.0.0:2380"}, "no peer can reach it")
	refuse(args{"peer_urls": nil}, "needs name and peer_urls")
	refuse(args{"name": "a=b"}, "cannot hold")
	refuse(args{"peer_urls": []string{newcomer.PeerURL, e.Members[1].PeerURL}}, "in use by member", "node2")
	refuse(args{"name": "node2"}, "update_peer_urls")
	promoted(t, e, args{"name": "nobody"}).Refused("no member matches")

	e.Members[2].Kill()
	refuse(args{}, "node3", "remove it first")
	refuse(args{"name": "node2", "update_peer_urls": true}, "quorum would not hold")
	updated := present(t, e, newcomer, args{"name": "node3", "update_peer_urls": true}).Changed()
	require.Equal(t, []string{e.Members[2].HexID(), newcomer.PeerURL}, updated.Strings("member.[id,peer_urls.0]"))

	e.Members[1].Kill()
	refuse(args{"peer_urls": e.NewMember(5).PeerURL, "timeout": 1}, "no quorum", "restore.yml")
}

func TestProductsJoinByThemselves(t *testing.T) {
	t.Parallel()
	for product, command := range map[string]string{"k3s": "k3s server --server", "rke2": "systemctl start rke2-server"} {
		root := t.TempDir()
		lab.WriteFile(t, root, "var/lib/rancher/"+product+"/server/tls/etcd/server-ca.crt", data)
		lab.Call(t, "etcd_member_join", args{"endpoints": "127.0.0.1:1"}, "ETCDOPS_HOST_ROOT="+root).Refused(command)
	}
}

// etcd makes a member's ID from its URLs and the second, and refuses an ID that was ever removed.
func TestAMemberIsAddedAgainInTheSecondOfItsRemoval(t *testing.T) {
	each(t, etcdVersions, func(t *testing.T, version string) {
		e := lab.StartEtcd(t, lab.EtcdSpec{Version: version})
		newcomer := e.NewMember(2)
		for range 3 {
			present(t, e, newcomer).Changed()
			remove(t, e.Connection(), args{"host": newcomer.Host}).Changed()
		}
	})
}
