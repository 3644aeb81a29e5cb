package inventory

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

func parse(t *testing.T, hosts string, defaults map[string]string) Inventory {
	inv := Inventory{Defaults: defaults}
	require.NoError(t, json.Unmarshal([]byte(hosts), &inv.Hosts))
	return inv
}

func TestWhoseAnAddressIs(t *testing.T) {
	inv := parse(t, `[
		{"name": "dead", "variables": {"ansible_host": "10.0.0.9"}},
		{"name": "behind", "variables": {"ansible_host": "10.0.0.9", "ip6": "[FD00::1]", "etcd_peer_url": "https://10.0.0.1:2380"}, "answer": {"addresses": []}},
		{"name": "holder", "variables": {"ansible_host": "10.0.0.9"}, "facts": {"fqdn": "holder.example"},
		 "answer": {"addresses": ["10.0.0.21", "10.0.0.1", "fd00:0::1"], "running": true}}
	]`, nil)
	hosts := inv.Resolve()
	require.Equal(t, []string{"10.0.0.9", "dead"}, hosts["dead"].Addresses, "ansible_host counts when nothing else is known")
	require.Equal(t, []string{"FD00::1", "10.0.0.1", "behind"}, hosts["behind"].Addresses)
	require.Equal(t, []string{"10.0.0.21", "holder", "holder.example"}, hosts["holder"].Addresses, "what another host declares is not its own, in any spelling")
	require.Equal(t, []string{"holder", "behind"}, inv.Helpers())
	require.False(t, hosts["dead"].Reachable)
}

func TestRoutesStartWithTheOwnMember(t *testing.T) {
	hosts := parse(t, `[
		{"name": "a", "variables": {"ip": "10.0.0.2"}, "answer": {"kind": "debian", "client": {"endpoints": ["http://127.0.0.1:2379"]}}},
		{"name": "b", "variables": {"ip6": "fd00::21", "etcd_events_client_url": "https://b:1"}},
		{"name": "c"}
	]`, map[string]string{"etcd_access_addresses": "https://10.0.0.2:2379, https://10.0.0.21:2379,https://[fd00::21]:2379"}).Resolve()
	require.Equal(t, Routes{
		Listed:  []Route{{"https://[fd00::21]:2379", "b"}, {"https://10.0.0.2:2379", "a"}, {"https://10.0.0.21:2379", ""}},
		Derived: []Route{{"https://[fd00::21]:2379", "b"}, {"http://10.0.0.2:2379", "a"}},
	}, hosts["b"].Routes["main"])
	require.Equal(t, Route{"http://127.0.0.1:2379", "a"}, hosts["a"].Routes["main"].Derived[1])
	require.Equal(t, []Route{{"https://127.0.0.1:2383", "c"}, {"http://10.0.0.2:2383", "a"}, {"https://b:1", "b"}}, hosts["c"].Routes["events"].Derived)
}

func TestWhichCertificate(t *testing.T) {
	const installed = `"answer": {"kind": "kubeadm", "client": {"client_cert": "/found.crt"}}`
	for host, want := range map[string]string{
		`"answer": {}`: "/etc/ssl/etcd/ssl/admin-a.pem",
		installed:      "/found.crt",
		`"answer": {"kind": "kubespray", "client": {"client_cert": "/found.crt"}}`:                "/etc/ssl/etcd/ssl/admin-a.pem",
		`"answer": {"kind": "debian", "client": {"endpoints": ["http://127.0.0.1:2379"]}}`:        "",
		`"variables": {"etcd_cert_dir": "/named"}, ` + installed:                                  "/named/admin-a.pem",
		`"variables": {"etcd_deployment_type": "kubeadm"}`:                                        "/play/ssl/etcd/server.crt",
		`"variables": {"etcd_deployment_type": "kubeadm", "etcd_cert_dir": "/no"}, ` + installed:  "/found.crt",
		`"variables": {"etcd_deployment_type": "kubeadm", "kube_cert_dir": "/pki"}, ` + installed: "/pki/etcd/server.crt",
	} {
		require.Equal(t, want, parse(t, `[{"name": "a", `+host+`}]`, map[string]string{"kube_config_dir": "/play"}).Resolve()["a"].Cert, host)
	}
}
