// Package join makes the etcd on this host a member of a running cluster.
package join

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"etcdops/internal/etcdconf"
	"etcdops/internal/member"
)

const advertisedPeers = "initial-advertise-peer-urls"

// identify works out who the newcomer is, and the settings that must say so. What its configuration
// has right stays; the inventory's address replaces one that is not the host's.
func (r *Request) identify(current etcdconf.Settings) (member.Candidate, etcdconf.Settings, error) {
	hostname, _ := os.Hostname()
	old := member.Member{PeerURLs: current.List(advertisedPeers)}
	own := member.HostsIn(r.Addresses)
	urls := r.PeerURLs
	switch {
	case len(urls) > 0:
	case len(old.Peers()) > 0 && (len(own) == 0 || old.IsAt(own, 0)):
		urls = old.PeerURLs
	case len(old.Peers()) > 0:
		peer := old.Peers()[0]
		peer.Host = own[0]
		urls = []string{peer.String()}
	case len(own) > 0:
		urls = []string{r.defaultPeer(own[0], current).String()}
	default:
		return member.Candidate{}, nil, errors.New("etcd's configuration has no peer URL: set etcd_peer_url or ip for this host")
	}
	candidate, err := member.NewCandidate(cmp.Or(r.Name, current["name"], hostname), urls)
	if err != nil {
		return candidate, nil, err
	}
	peers := strings.Join(candidate.PeerURLs(), ",")
	settings := etcdconf.Settings{"name": candidate.Name, advertisedPeers: peers, "initial-cluster-state": "existing", "listen-peer-urls": cmp.Or(current["listen-peer-urls"], peers)}
	if len(old.Peers()) > 0 && old.Peers()[0] != candidate.Peers[0] {
		from, to := old.Peers()[0], candidate.Peers[0]
		for _, name := range []string{"listen-peer-urls", "listen-client-urls", "advertise-client-urls"} {
			if current[name] != "" {
				settings[name] = readdress(current.List(name), from, to)
			}
		}
	}
	return candidate, settings, nil
}

func (r *Request) defaultPeer(host member.Host, current etcdconf.Settings) member.URL {
	peer := member.URL{Scheme: "http", Host: host, Port: 2380}
	if current["peer-cert-file"] != "" {
		peer.Scheme = "https"
	}
	if r.IsEvents() {
		peer.Port = 2382
	}
	return peer
}

// readdress moves the URLs on the old peer's host to the new one's, and those on its port to the new port.
func readdress(urls []string, from, to member.URL) string {
	urls = slices.Clone(urls)
	for i, text := range urls {
		url, err := member.ParseURL(text)
		if err != nil {
			continue
		}
		moved := url
		if url.Host == from.Host && from.Host != "localhost" && from.Host != "127.0.0.1" {
			moved.Host = to.Host
		}
		if url.Port == from.Port {
			moved.Scheme, moved.Port = to.Scheme, to.Port
			if url.Host == from.Host {
				moved.Host = to.Host
			}
		}
		if moved != url {
			urls[i] = moved.String()
		}
	}
	return strings.Join(urls, ",")
}
