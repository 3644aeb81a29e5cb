package integration

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"etcdops/tests/lab"
)

var confirmed = args{"skip_confirmation": true}

func TestRemoveMemberPlaybook(t *testing.T) {
	each(t, ansibleVersions, func(t *testing.T, version string) {
		e := lab.StartEtcd(t, lab.EtcdSpec{Hosts: []int{1, 2, 21, 22, 23}, TLS: true})
		a, playbook, witness := lab.NewAnsible(t, version).FromCheckout(), lab.Playbook("remove_member"), e.Members[4]
		witness.Lead()
		e.Members[0].Kill()
		a.Inventory(e, nil, map[string]args{
			// The first host is dead, and all that is known of it is a gateway.
			"node1": lab.Unreachable,
			"node2": {"etcd_peer_url": "https://" + e.Members[1].Host + ":1", "ansible_host": e.Members[2].Host},
		})

		a.Fail(playbook, args{"node": "nodee2"}).Has("The inventory has no host nodee2")
		a.Fail(playbook, args{}).Has("-e node=")
		a.Fail(playbook, confirmed.With(args{"node": "node1"})).Has("etcd_member_remove_id", e.Members[0].HexID())
		a.Fail(playbook, args{"node": "node2"}).Has("Would remove member "+e.Members[1].HexID(), "not confirmed")
		require.Len(t, witness.Names(), 5)

		a.Play(playbook, confirmed.With(args{"node": "node1", "etcd_member_remove_id": e.Members[0].HexID()}))
		a.Play(playbook, confirmed.With(args{"node": "node2"}))
		require.Equal(t, []string{"node21", "node22", "node23"}, witness.Names())
		a.Play(playbook, args{"node": "node1,node2"}).Unchanged()
	})
}

// kubespray's remove-node.yml holds workers too, and has the role under a condition.
func TestRemoveRoleOnSeveralHosts(t *testing.T) { each(t, ansibleVersions, removeSeveral) }

func removeSeveral(t *testing.T, version string) {
	e := startEtcd(t, 1, 2, 3, 4)
	a := lab.NewAnsible(t, version).FromCheckout()
	e.Members[3].Lead()
	e.Members[2].Kill()
	a.Inventory(e, args{"etcd_access_addresses": strings.Join(e.Endpoints(), ",")}, map[string]args{
		"node2": {"ansible_host": e.Members[1].Host},
		"node3": lab.Unreachable.With(args{"ip": e.Members[2].Host}),
	})
	playbook := a.Write("play.yml", []byte(`
- hosts: etcd
  gather_facts: false
  roles:
    - role: etcd_member_remove
      when: inventory_hostname in leaving
`))
	a.Fail(playbook, args{"leaving": "node1 node2 node3 node4"}).Has("At least one member must stay")
	a.Fail(playbook, args{"leaving": "node1 node2"}).Has("quorum needs")
	require.Len(t, e.Members[0].Names(), 4)

	// The dead node3 must go before the last live one can.
	a.Play(playbook, args{"leaving": "node2 node3 node4"})
	require.Equal(t, []string{"node1"}, e.Members[0].Names())
}

func TestPrunePlaybook(t *testing.T) {
	each(t, ansibleVersions, func(t *testing.T, version string) {
		p, a, playbook := localPlace(t), lab.NewAnsible(t, version).FromCheckout(), lab.Playbook("prune_snapshots")
		a.Inventory(&lab.Etcd{Members: []*lab.Member{{Name: "a"}, {Name: "b"}}}, args{"etcd_backup_prefix": p.args["dir"]}, nil)
		for i := range 4 {
			p.put(kubespray(i)+"/snapshot.db", data)
		}
		a.Play(playbook, args{"etcd_backup_retention_count": -1}).Has("Nothing to do")
		a.Fail(playbook, args{"etcd_backup_retention_count": 3}).Has(kubespray(0))
		a.Fail(playbook, confirmed.With(args{"etcd_snapshot_prune_retention": 1, "etcd_snapshot_prune_cluster": ""})).Has("cluster is empty")
		require.Len(t, p.files(), 4)
		require.Error(t, a.Answer(playbook, args{"etcd_backup_retention_count": 3}, "no"))
		require.Len(t, p.files(), 4)
		require.NoError(t, a.Answer(playbook, args{"etcd_backup_retention_count": 3}, "yes"))
		require.Len(t, p.files(), 3)
		a.Play(playbook, confirmed.With(args{"etcd_snapshot_prune_retention": args{"last": 2}, "etcd_snapshot_prune_verify": false}))
		require.Equal(t, []string{kubespray(2) + "/snapshot.db", kubespray(3) + "/snapshot.db"}, p.files())
	})
}

func TestADeadHostIsReportedAsUnreachable(t *testing.T) {
	each(t, ansibleVersions, func(t *testing.T, version string) {
		e, a, dir := startEtcd(t, 1, 2), lab.NewAnsible(t, version).FromCheckout(), t.TempDir()
		a.Inventory(e, args{"etcd_snapshot_dir": dir}, map[string]args{"node1": lab.Unreachable})
		require.Regexp(t, `node1 .* unreachable=1 +failed=0`, a.Fail(lab.Playbook("snapshot"), args{}).Text)
		require.Len(t, lab.Files(t, dir), 1)
	})
}
