package join

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"syscall"
	"time"

	"etcdops/internal/etcdconf"
	"etcdops/internal/install"
	"etcdops/internal/member"
	"etcdops/internal/pki"
)

var ownCommands = map[install.Kind]string{
	install.K3s:        "k3s manages its own members: start the node with `k3s server --server https://EXISTING:6443`, and remove one with `kubectl delete node`",
	install.RKE2:       "RKE2 manages its own members: set `server:` in its config.yaml and run `systemctl start rke2-server`, and remove one with `kubectl delete node`",
	install.MicroShift: "MicroShift runs its own etcd, which takes no members from here",
}

// peerTLS checks the newcomer's certificates, and returns the configuration with which it will call its peers.
func peerTLS(current etcdconf.Settings, candidate member.Candidate) (*tls.Config, error) {
	load := func(prefix string) (tls.Certificate, error) {
		return pki.KeyPair(prefix+"cert-file", install.OnHost(current[prefix+"cert-file"]), prefix+"key-file", install.OnHost(current[prefix+"key-file"]))
	}
	if current["cert-file"] != "" {
		if _, err := load(""); err != nil {
			return nil, err
		}
	}
	if candidate.Peers[0].Scheme != "https" || current.IsTrue("peer-auto-tls") {
		return nil, nil
	}
	if current["peer-cert-file"] == "" {
		return nil, errors.New("the peer URL is https, but etcd's configuration has no peer-cert-file")
	}
	pair, err := load("peer-")
	if err != nil {
		return nil, err
	}
	for _, peer := range candidate.Peers {
		if err := pair.Leaf.VerifyHostname(string(peer.Host)); err != nil {
			return nil, fmt.Errorf("the peer certificate %s does not cover %s, so have the installer issue it again: %w", current["peer-cert-file"], peer.Host, err)
		}
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12, GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &pair, nil }}
	if ca := current["peer-trusted-ca-file"]; ca != "" {
		config.RootCAs, err = pki.Authorities("peer-trusted-ca-file", install.OnHost(ca))
	}
	return config, err
}

// checkPort sees that etcd will be able to listen. The port may be taken by the etcd that is about to be stopped.
func checkPort(listenURLs []string, isRunning bool) error {
	for _, url := range (member.Member{PeerURLs: listenURLs}).Peers() {
		listener, err := net.Listen("tcp", url.Address())
		if err == nil {
			_ = listener.Close()
		} else if !isRunning || !errors.Is(err, syscall.EADDRINUSE) {
			return fmt.Errorf("etcd could not take its peer port: %w", err)
		}
	}
	return nil
}

// checkPeers calls each peer as etcd will, which tries the route, the firewall and both sides' trust.
func checkPeers(ctx context.Context, peers member.List, config *tls.Config, timeout time.Duration) error {
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: config, DisableKeepAlives: true}, Timeout: timeout}
	for _, m := range peers {
		var failure error
		for _, url := range m.Peers() {
			if url.Scheme == "https" && config == nil {
				failure = nil // with peer-auto-tls there is nothing to try
				break
			}
			request, _ := http.NewRequestWithContext(ctx, http.MethodGet, url.String()+"/version", nil)
			response, err := client.Do(request)
			if err == nil {
				failure = response.Body.Close()
				break
			}
			failure = cmp.Or(failure, err)
		}
		if failure != nil {
			return fmt.Errorf("this host cannot call member %s as a peer, so check the firewall and the peer certificates: %w", m, failure)
		}
	}
	return nil
}
