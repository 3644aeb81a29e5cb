package member

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Candidate is a member that is wanted.
type Candidate struct {
	Name  string
	Peers []URL
}

// NewCandidate checks a name and its peer URLs.
func NewCandidate(name string, peerURLs []string) (Candidate, error) {
	c := Candidate{Name: name}
	if name == "" || len(peerURLs) == 0 {
		return c, errors.New("a new member needs name and peer_urls")
	}
	if strings.ContainsAny(name, "=,&%+; \t\r\n") {
		return c, fmt.Errorf("name %q has a space or one of =,&%%+; which etcd's list of members cannot hold", name)
	}
	for _, text := range peerURLs {
		peer, err := ParseURL(text)
		if err == nil && (peer.Host == "0.0.0.0" || peer.Host == "::") {
			err = fmt.Errorf("%s is an address to listen on, and no peer can reach it", text)
		}
		if err != nil {
			return c, fmt.Errorf("peer_urls: %w", err)
		}
		if !slices.Contains(c.Peers, peer) {
			c.Peers = append(c.Peers, peer)
		}
	}
	return c, nil
}

// PeerURLs are the URLs as etcd is given them.
func (c Candidate) PeerURLs() []string {
	texts := make([]string, len(c.Peers))
	for i, peer := range c.Peers {
		texts[i] = peer.String()
	}
	return texts
}

func (c Candidate) hasURLsOf(m Member) bool {
	return slices.Equal(slices.Sorted(slices.Values(c.PeerURLs())), slices.Sorted(slices.Values(Candidate{Peers: m.Peers()}.PeerURLs())))
}

// Locate finds the candidate among the members: by its URLs, which is all that an unstarted one has, or by its name.
// elsewhere is true if it has the name but other URLs. A name or a URL that another member uses is an error.
func (c Candidate) Locate(members List) (found *Member, elsewhere bool, err error) {
	named := members.Where(func(m Member) bool { return m.Name == c.Name })
	using := members.Using(c.Peers)
	for _, m := range using {
		switch isIt := c.hasURLsOf(m) && m.Name == "" && len(named) == 0; {
		case isIt || (m.Name == c.Name && c.hasURLsOf(m)):
			return &m, false, nil
		case m.Name != c.Name:
			return nil, false, fmt.Errorf("the peer URL %s is in use by member %s: remove that member first, or choose another URL", strings.Join(c.PeerURLs(), ","), m)
		}
	}
	switch len(named) {
	case 0:
		return nil, false, nil
	case 1:
		return &named[0], true, nil
	}
	return nil, false, fmt.Errorf("the name %s is in use by several members: %s", c.Name, named)
}

// InitialCluster is the value of etcd's setting for the member with the ID, which has no name in the list until it starts.
// Any other nameless member goes by its ID, since etcd compares only the URLs.
func (l List) InitialCluster(id ID, name string) string {
	var pairs []string
	for _, m := range l {
		if m.ID == id {
			m.Name = name
		} else if m.Name == "" || m.Name == name || len(l.Where(func(o Member) bool { return o.Name == m.Name })) > 1 {
			m.Name = m.ID.String()
		}
		for _, url := range m.PeerURLs {
			pairs = append(pairs, m.Name+"="+url)
		}
	}
	return strings.Join(pairs, ",")
}
