package member

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Selector names one member. Every field that is set must find the same one.
type Selector struct {
	Hosts   []Host
	Port    int64
	PeerURL URL
	Name    string
	ID      ID
}

type criterion struct {
	text    string
	matches func(Member) bool
}

func (s Selector) criteria() []criterion {
	var all []criterion
	if len(s.Hosts) > 0 {
		text := "host " + joinHosts(s.Hosts)
		if s.Port != 0 {
			text += fmt.Sprintf(" port %d", s.Port)
		}
		all = append(all, criterion{text, func(m Member) bool { return m.IsAt(s.Hosts, s.Port) }})
	}
	if s.PeerURL != (URL{}) {
		all = append(all, criterion{"peer_url " + s.PeerURL.String(), func(m Member) bool { return slices.Contains(m.Peers(), s.PeerURL) }})
	}
	if s.Name != "" {
		all = append(all, criterion{"name " + s.Name, func(m Member) bool { return m.Name == s.Name }})
	}
	if s.ID != 0 {
		all = append(all, criterion{"id " + s.ID.String(), func(m Member) bool { return m.ID == s.ID }})
	}
	return all
}

func joinHosts(hosts []Host) string {
	texts := make([]string, len(hosts))
	for i, host := range hosts {
		texts[i] = string(host)
	}
	return strings.Join(texts, " or ")
}

// IsSet reports whether the selector names anything.
func (s Selector) IsSet() bool { return len(s.criteria()) > 0 }

func (s Selector) String() string {
	var texts []string
	for _, c := range s.criteria() {
		texts = append(texts, c.text)
	}
	return strings.Join(texts, " and ")
}

// Find returns the one member that the selector names, or nil if none of its parts finds any.
func (s Selector) Find(members List) (*Member, error) {
	if !s.IsSet() {
		return nil, errors.New("no member is named: give host, peer_url, name or id")
	}
	agreed, anyFound := members, false
	var findings []string
	for _, c := range s.criteria() {
		found := members.Where(c.matches)
		anyFound = anyFound || len(found) > 0
		agreed = agreed.Where(c.matches)
		findings = append(findings, fmt.Sprintf("%s finds %s", c.text, found))
	}
	switch {
	case !anyFound:
		return nil, nil
	case len(agreed) == 0:
		return nil, fmt.Errorf("the selectors disagree: %s. Correct the one that is out of date, or give id alone", strings.Join(findings, ", but "))
	case len(agreed) > 1:
		return nil, fmt.Errorf("%s matches %d members: %s. Narrow it with port, peer_url or id", s, len(agreed), agreed)
	}
	return &agreed[0], nil
}

// ProvesAbsence fails if finding nothing does not show that the member is gone:
// a member has no name until it starts.
func (s Selector) ProvesAbsence(members List) error {
	nameless := members.Where(func(m Member) bool { return m.Name == "" })
	if len(nameless) > 0 && s.Name != "" && len(s.criteria()) == 1 {
		return fmt.Errorf("no member is named %s, but it may be one that has no name yet: %s. Select by host, peer_url or id", s.Name, nameless)
	}
	return nil
}
