package integration

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	clientv3 "go.etcd.io/etcd/client/v3"

	"etcdops/tests/lab"
)

func lookUp(t *testing.T, a args, env ...string) lab.Result {
	t.Helper()
	return lab.Call(t, "etcd_member_info", a, env...)
}

func TestLookUp(t *testing.T) {
	t.Parallel()
	e := startEtcd(t, 1, 2, 21)
	result := lookUp(t, e.Connection().With(args{"host": e.Subnet + "2"})).OK()
	require.JSONEq(t, string(args{
		"id": e.Members[1].HexID(), "name": "node2", "peer_urls": []string{e.Members[1].PeerURL}, "client_urls": []string{e.Members[1].ClientURL},
		"learner": false, "started": true,
	}.JSON()), result.Get("member").Raw)
	require.Equal(t, "[false,null]", lookUp(t, e.Connection().With(args{"host": e.Subnet + "22"})).OK().Get("[found,member]").Raw)
	require.False(t, lookUp(t, e.Connection()).OK().Get("found").Exists())
	lookUp(t, e.Connection().With(args{"host": []string{e.Subnet + "1", e.Subnet + "2"}})).Refused("2 members", "node1", "node2")
	for _, name := range []string{"host", "port", "peer_url", "name", "id", "cluster_id"} {
		lookUp(t, e.Connection().With(args{name: ""})).Refused(name + " is empty")
	}
	lookUp(t, e.Connection().With(args{"cluster_id": result.Get("cluster_id").Str})).OK()
	lookUp(t, e.Connection().With(args{"cluster_id": "abc"})).Refused("not for cluster_id abc")

	table, err := exec.Command(lab.Executable("etcd_member_info"), "--endpoints", strings.TrimPrefix(e.Members[0].ClientURL, "http://")).Output()
	require.NoError(t, err)
	require.Regexp(t, e.Members[2].HexID()+` +node21 +voter`, string(table))
}

func TestEndpoints(t *testing.T) {
	t.Parallel()
	e, other := startEtcd(t, 1, 2, 3), startEtcd(t)
	refusing := fmt.Sprintf("http://%s9:%d", e.Subnet, lab.ClientPort)
	lookUp(t, args{"endpoints": []string{e.Members[0].ClientURL, other.Members[0].ClientURL}}).Refused("different clusters")
	lookUp(t, args{"endpoints": refusing}).Refused("no etcd endpoint answers", refusing, "connection refused")
	lookUp(t, args{"endpoints": "https://user:hunter2@" + e.Subnet + "1:1"}).Refused("must not hold")

	e.Members[2].Lead()
	e.Members[0].Freeze()
	// With this timeout, waiting for the frozen member would fail the whole test run.
	lookUp(t, args{"endpoints": append([]string{refusing}, e.Endpoints()...), "timeout": "1h"}).OK()
	lookUp(t, args{"endpoints": e.Members[0].ClientURL, "timeout": 1}).Refused("no answer in time")
}

func TestTLS(t *testing.T) {
	t.Parallel()
	e := lab.StartEtcd(t, lab.EtcdSpec{TLS: true})
	good, stranger := e.Connection(), lab.NewPKI(t)
	lookUp(t, good).OK()
	expiredCert, expiredKey := e.PKI.Issue("expired", -time.Hour)
	foreignCert, foreignKey := stranger.Issue("foreign", time.Hour)
	for want, change := range map[string]args{
		"expired at":                     {"client_cert": expiredCert, "client_key": expiredKey},
		"cannot read client_cert":        {"client_cert": filepath.Join(t.TempDir(), "missing")},
		"not a certificate and its key":  {"client_key": expiredKey},
		"holds no PEM certificate":       {"ca_cert": expiredKey},
		"check ca_cert":                  {"ca_cert": stranger.CA()},
		"client_cert":                    {"client_cert": foreignCert, "client_key": foreignKey},
		"client_cert and client_key go ": {"client_key": nil},
		"http or https":                  {"endpoints": strings.Replace(e.Members[0].ClientURL, "https", "http", 1)},
	} {
		lookUp(t, good.With(change)).Refused(want)
	}
	saved := "\ufeff" + strings.ReplaceAll(string(lab.ReadFile(t, e.PKI.CA())), "\n", "\r\n  ")
	lookUp(t, good.With(args{"ca_cert": lab.WriteFile(t, t.TempDir(), "ca", []byte(saved))})).OK()
}

func enableLogin(t *testing.T, e *lab.Etcd, password string) {
	client := e.Members[0].Client
	_, err := client.UserAdd(e.Ctx(), "root", password)
	require.NoError(t, err)
	_, err = client.UserGrantRole(e.Ctx(), "root", "root")
	require.NoError(t, err)
	_, err = client.AuthEnable(e.Ctx())
	require.NoError(t, err)
}

func TestPasswordLogin(t *testing.T) {
	each(t, etcdVersions, func(t *testing.T, version string) {
		e := lab.StartEtcd(t, lab.EtcdSpec{Hosts: []int{1, 2, 3}, Version: version, Flags: []string{"--bcrypt-cost=4"}})
		e.Members[1].Lead()
		enableLogin(t, e, "c0rrect horse")
		login := e.Connection().With(args{"username": "root", "password": "c0rrect horse"})
		lookUp(t, login.With(args{"password": "wr0ng horse"})).Refused("check username and password")
		lookUp(t, login.With(args{"password": nil})).Refused("go together")
		lookUp(t, login.With(args{"password": nil}), "ETCDOPS_PASSWORD=c0rrect horse").OK()
		lookUp(t, args{}, "ETCDCTL_ENDPOINTS="+e.Members[0].ClientURL, "ETCDCTL_USER=root:c0rrect horse").OK()
		require.Len(t, remove(t, login, args{"name": "node2"}).Changed().Strings("members"), 2)

		e.Members[2].Kill()
		lookUp(t, login.With(args{"timeout": 2})).Refused("a password login needs quorum")
	})
}

func TestFindingTheConnectionOnTheHost(t *testing.T) {
	t.Parallel()
	e := lab.StartEtcd(t, lab.EtcdSpec{TLS: true})
	m := e.Members[0]
	ca, cert, key := string(lab.ReadFile(t, e.PKI.CA())), string(lab.ReadFile(t, m.AdminCert)), string(lab.ReadFile(t, m.AdminKey))
	rancher := func(product string) map[string]string {
		server := "var/lib/rancher/" + product + "/server/"
		return map[string]string{
			server + "db/etcd/config": "listen-client-urls: " + m.ClientURL, server + "tls/etcd/server-ca.crt": ca,
			server + "tls/etcd/server-client.crt": cert, server + "tls/etcd/server-client.key": key,
		}
	}
	for source, files := range map[string]map[string]string{
		"kubespray": {
			"etc/etcd.env": "\ufeffETCD_CERT_FILE=/none\r\n# CLI settings\r\nexport ETCDCTL_ENDPOINTS=\"" + m.ClientURL + "\"\r\nETCDCTL_CACERT=/ca\r\nETCDCTL_CERT=/c\r\nETCDCTL_KEY=/k\r\n",
			"ca":           ca, "c": cert, "k": key,
		},
		"kubeadm": {
			"etc/kubernetes/manifests/etcd.yaml": "spec:\n  containers:\n  - command: [etcd, '--listen-client-urls=" + m.ClientURL + "', --trusted-ca-file=/pki/ca.crt]",
			"pki/ca.crt":                         ca, "pki/healthcheck-client.crt": cert, "pki/healthcheck-client.key": key,
		},
		"k3s": rancher("k3s"), "rke2": rancher("rke2"),
		"debian": {
			"etc/default/etcd": "ETCD_CONFIG_FILE=/etcd.yml",
			"etcd.yml":         "listen-client-urls: " + m.ClientURL + "\nclient-transport-security: {trusted-ca-file: /ca, cert-file: /c, key-file: /k}",
			"ca":               ca, "c": cert, "k": key,
		},
	} {
		root := t.TempDir()
		for name, content := range files {
			lab.WriteFile(t, root, name, []byte(content))
		}
		onHost := "ETCDOPS_HOST_ROOT=" + root
		require.Equal(t, source, lookUp(t, args{}, onHost).OK().Get("connection.source").Str)

		// The host's certificate would let these in, and must not be used for them.
		lookUp(t, args{"endpoints": m.ClientURL, "ca_cert": e.PKI.CA()}, onHost).Refused("client_cert")
		lookUp(t, args{}, onHost, "ETCDCTL_ENDPOINTS="+m.ClientURL, "ETCDCTL_CACERT="+e.PKI.CA()).Refused("client_cert")
	}
	variables := []string{"ETCDCTL_ENDPOINTS=" + m.ClientURL, "ETCDCTL_CACERT=" + e.PKI.CA(), "ETCDCTL_CERT=" + m.AdminCert, "ETCDCTL_KEY=" + m.AdminKey}
	require.Equal(t, "environment", lookUp(t, args{}, variables...).OK().Get("connection.source").Str)
}

func addUnstarted(t *testing.T, e *lab.Etcd, host int) (added *clientv3.MemberAddResponse) {
	lab.Eventually(t, func() (err error) {
		added, err = e.Members[0].Client.MemberAddAsLearner(e.Ctx(), []string{e.NewMember(host).PeerURL})
		return err
	})
	return added
}
