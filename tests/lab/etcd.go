package lab

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
)

// The ports are not etcd's own, so that an etcd on this machine can never answer in the lab's stead.
const (
	ClientPort = 23790
	PeerPort   = 23800
)

// EtcdSpec describes a cluster.
type EtcdSpec struct {
	// Hosts are the last parts of the members' addresses. By default there is one, 1.
	Hosts []int
	// Version is 3.5, 3.6 (the default) or 3.7.
	Version string
	Subnet  string
	// TLS makes clients show a certificate.
	TLS bool
	// Sync keeps etcd's fsync, which tests that cut no power do without.
	Sync  bool
	Flags []string
}

// Etcd is a running cluster.
type Etcd struct {
	EtcdSpec
	t       T
	PKI     *PKI
	Members []*Member
}

// Member is one etcd process.
type Member struct {
	*Process
	cluster               *Etcd
	Name, Host            string
	PeerURL, ClientURL    string
	DataDir               string
	ID                    uint64
	Client                *clientv3.Client
	AdminCert, AdminKey   string
	serverCert, serverKey string
}

// StartEtcd returns once every member serves.
func StartEtcd(t T, spec EtcdSpec) *Etcd {
	t.Helper()
	e := &Etcd{EtcdSpec: spec, t: t}
	e.Version = cmp.Or(e.Version, "3.6")
	if e.Subnet == "" {
		e.Subnet = Subnet(t)
	}
	if len(e.Hosts) == 0 {
		e.Hosts = []int{1}
	}
	if e.TLS {
		e.PKI = NewPKI(t)
	}
	for _, host := range e.Hosts {
		e.Members = append(e.Members, e.NewMember(host))
	}
	for _, m := range e.Members {
		m.Start("--initial-cluster=" + e.InitialCluster())
	}
	for _, m := range e.Members {
		m.AwaitHealthy()
	}
	return e
}

// InitialCluster is the value of etcd's flag for the members that the cluster began with.
func (e *Etcd) InitialCluster() string {
	var pairs []string
	for _, m := range e.Members {
		pairs = append(pairs, m.Name+"="+m.PeerURL)
	}
	return strings.Join(pairs, ",")
}

// NewMember prepares a member named node<host>, and neither adds nor starts it.
func (e *Etcd) NewMember(host int) *Member {
	m := &Member{cluster: e, Name: fmt.Sprint("node", host), Host: fmt.Sprint(e.Subnet, host), DataDir: filepath.Join(e.t.TempDir(), "etcd")}
	m.PeerURL, m.ClientURL = fmt.Sprintf("http://%s:%d", m.Host, PeerPort), fmt.Sprintf("http://%s:%d", m.Host, ClientPort)
	if e.TLS {
		m.ClientURL = strings.Replace(m.ClientURL, "http", "https", 1)
		m.serverCert, m.serverKey = e.PKI.Issue("member-"+m.Name, time.Hour, m.Host)
		m.AdminCert, m.AdminKey = e.PKI.Issue("admin-"+m.Name, time.Hour)
	}
	return m
}

// Start runs the member on its data directory, and does not wait.
func (m *Member) Start(flags ...string) {
	e := m.cluster
	args := []string{
		"--name=" + m.Name, "--data-dir=" + m.DataDir, "--log-level=warn", fmt.Sprintf("--unsafe-no-fsync=%t", !e.Sync),
		"--listen-peer-urls=" + m.PeerURL, "--initial-advertise-peer-urls=" + m.PeerURL,
		"--listen-client-urls=" + m.ClientURL, "--advertise-client-urls=" + m.ClientURL,
	}
	config := clientv3.Config{Endpoints: []string{m.ClientURL}, Logger: zap.NewNop()}
	if e.TLS {
		args = append(args, "--client-cert-auth", "--trusted-ca-file="+e.PKI.CA(), "--cert-file="+m.serverCert, "--key-file="+m.serverKey)
		config.TLS = e.PKI.clientConfig(m.AdminCert, m.AdminKey)
	}
	m.Process = Start(e.t, nil, e.Tool("etcd"), slices.Concat(args, e.Flags, flags)...)
	Eventually(e.t, func() error { return m.explain(accepts(fmt.Sprintf("%s:%d", m.Host, ClientPort))) })
	client, err := clientv3.New(config)
	Must(e.t, err)
	e.t.Cleanup(func() { _ = client.Close() })
	m.Client = client
}

// Tool returns etcd, etcdctl or etcdutl in the cluster's version.
func (e *Etcd) Tool(program string) string { return Tool(e.t, "etcd-"+e.Version, program) }

// AwaitHealthy waits until the member serves a read with quorum.
func (m *Member) AwaitHealthy() {
	Eventually(m.cluster.t, func() error {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		answer, err := m.Client.Get(ctx, "health")
		if err == nil {
			m.ID = answer.Header.MemberId
		}
		return m.explain(err)
	})
}

// HexID is the member's ID as results show it.
func (m *Member) HexID() string { return fmt.Sprintf("%x", m.ID) }

// Ctx bounds one request of a test.
func (e *Etcd) Ctx() context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	e.t.Cleanup(cancel)
	return ctx
}

// Endpoints lists the members' client URLs.
func (e *Etcd) Endpoints() []string {
	var endpoints []string
	for _, m := range e.Members {
		endpoints = append(endpoints, m.ClientURL)
	}
	return endpoints
}

// Connection is the options that reach the cluster.
func (e *Etcd) Connection() Args {
	args := Args{"endpoints": e.Endpoints()}
	if e.TLS {
		return args.With(Args{"ca_cert": e.PKI.CA(), "client_cert": e.Members[0].AdminCert, "client_key": e.Members[0].AdminKey})
	}
	return args
}

// Names lists the members as this one knows them. An unstarted one shows as "".
func (m *Member) Names() []string {
	list, err := m.Client.MemberList(m.cluster.Ctx(), clientv3.WithSerializable())
	Must(m.cluster.t, err)
	var names []string
	for _, entry := range list.Members {
		names = append(names, entry.Name)
	}
	slices.Sort(names)
	return names
}

// Lead makes this member the leader.
func (m *Member) Lead() {
	e := m.cluster
	Eventually(e.t, func() error {
		status, err := m.Client.Status(e.Ctx(), m.ClientURL)
		if err != nil || status.Leader == m.ID {
			return err
		}
		for _, other := range e.Members {
			if other.ID == status.Leader {
				_, err = other.Client.MoveLeader(e.Ctx(), m.ID)
			}
		}
		return cmp.Or(err, fmt.Errorf("%s does not lead yet", m.Name))
	})
}

// Put writes one key.
func (m *Member) Put(key, value string) int64 {
	answer, err := m.Client.Put(m.cluster.Ctx(), key, value)
	Must(m.cluster.t, err)
	return answer.Header.Revision
}

// Fill writes so many MiB that do not compress, below /fill/.
func (m *Member) Fill(mebibytes int) {
	value := make([]byte, 1<<20)
	for i := range mebibytes {
		_, _ = rand.Read(value)
		m.Put(fmt.Sprint("/fill/", i), string(value))
	}
}

// Get reads one key with quorum, and waits for that. A missing key gives "".
func (m *Member) Get(key string) string {
	m.AwaitHealthy()
	answer, err := m.Client.Get(m.cluster.Ctx(), key)
	Must(m.cluster.t, err)
	if len(answer.Kvs) == 0 {
		return ""
	}
	return string(answer.Kvs[0].Value)
}

// Stop kills every member.
func (e *Etcd) Stop() {
	for _, m := range e.Members {
		m.Kill()
	}
}
