package install

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"etcdops/internal/etcdconf"
	"etcdops/internal/member"
)

// Client is how an administrator reaches an etcd.
type Client struct {
	Endpoints []string `json:"endpoints,omitempty" doc:"Where the member serves clients."`
	CACert    string   `json:"ca_cert,omitempty" doc:"The CA bundle."`
	Cert      string   `json:"client_cert,omitempty" doc:"A certificate that it accepts."`
	Key       string   `json:"client_key,omitempty" doc:"That certificate's key."`
}

// ClientFromVariables reads etcdctl's variables. kubespray also writes them, in two spellings, into etcd's environment file.
func ClientFromVariables(get func(string) string) Client {
	return Client{
		Endpoints: etcdconf.SplitList(get("ETCDCTL_ENDPOINTS")),
		CACert:    cmp.Or(get("ETCDCTL_CACERT"), get("ETCDCTL_CA_FILE")),
		Cert:      cmp.Or(get("ETCDCTL_CERT"), get("ETCDCTL_CERT_FILE")),
		Key:       cmp.Or(get("ETCDCTL_KEY"), get("ETCDCTL_KEY_FILE")),
	}
}

// Or fills what c lacks from fallback. A certificate and its key stay a pair.
func (c Client) Or(fallback Client) Client {
	if len(c.Endpoints) == 0 {
		c.Endpoints = fallback.Endpoints
	}
	c.CACert = cmp.Or(c.CACert, fallback.CACert)
	if c.Cert == "" && c.Key == "" {
		c.Cert, c.Key = fallback.Cert, fallback.Key
	}
	return c
}

// Client returns how to reach this installation's own member.
func (i *Installation) Client() Client {
	client := i.client.Or(Client{Endpoints: i.endpoints(), CACert: i.Settings["trusted-ca-file"]})
	cert, key := i.certificate(filepath.Dir(client.CACert))
	return Client{client.Endpoints, OnHost(client.CACert), OnHost(cert), OnHost(key)}
}

// certificate picks the installer's client certificate, else the member's own, which installers make good for both uses.
func (i *Installation) certificate(dir string) (cert, key string) {
	pairs := [][2]string{{i.client.Cert, i.client.Key}}
	switch i.Kind {
	case Kubeadm:
		pairs = append(pairs, [2]string{dir + "/healthcheck-client.crt", dir + "/healthcheck-client.key"})
	case K3s, RKE2:
		pairs = append(pairs, [2]string{dir + "/client.crt", dir + "/client.key"})
	}
	for _, pair := range pairs {
		if pair[0] != "" && isOnHost(pair[0]) {
			return pair[0], pair[1]
		}
	}
	return cmp.Or(i.Settings["cert-file"], i.client.Cert), cmp.Or(i.Settings["key-file"], i.client.Key)
}

// endpoints lists where the member listens, and what it advertises, which its certificate is surest to name.
func (i *Installation) endpoints() []string {
	var endpoints []string
	for _, text := range append(i.Settings.List("listen-client-urls"), i.Settings.List("advertise-client-urls")...) {
		endpoint, err := member.ParseURL(strings.NewReplacer("//0.0.0.0:", "//127.0.0.1:", "//[::]:", "//[::1]:").Replace(text))
		if err == nil && !slices.Contains(endpoints, endpoint.String()) {
			endpoints = append(endpoints, endpoint.String())
		}
	}
	return endpoints
}
