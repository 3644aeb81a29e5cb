// Package membership changes who belongs to a cluster. Each change is planned, and then applied.
package membership

import (
	"errors"
	"fmt"

	"etcdops/internal/member"
	"etcdops/internal/option"
)

// Target is the options that name one member.
type Target struct {
	selector      member.Selector
	hosts         []string
	addresses     map[string][]string
	inventoryHost string
	idVariable    string
}

// Declare adds the selectors.
func (t *Target) Declare(s *option.Set) {
	s.List(&t.hosts, "host", "Select the member whose peer URL has exactly this host. A list gives one machine's several addresses.").NeverEmpty()
	s.Int(&t.selector.Port, "port", "Narrow host to this peer port.", 1, 65535).NeverEmpty()
	s.Parsed(option.Into(&t.selector.PeerURL, member.ParseURL), "peer_url", "Select the member with this peer URL.").NeverEmpty()
	s.String(&t.selector.Name, "name", "Select the member with this name.").NeverEmpty()
	s.Parsed(option.Into(&t.selector.ID, member.ParseID), "id", "Select the member with this hexadecimal ID. Quote it in YAML.").NeverEmpty()
	s.Lists(&t.addresses, "inventory", "Every etcd host's name, with the list of its addresses. For inventory_host.")
	s.String(&t.inventoryHost, "inventory_host", "Select this host's member by its addresses in inventory, or by id if that is given too. Stricter than host: it fails on a member that another host claims, and on finding nothing while some member belongs to no host.").NeverEmpty()
	s.String(&t.idVariable, "id_variable", "What to call id in a message, for a role that takes it from a variable.").Default("id")
}

// Validate checks the options against each other. It must come before any other use.
func (t *Target) Validate() error {
	for _, text := range t.hosts {
		host, err := member.ParseHost(text)
		if err != nil {
			return fmt.Errorf("host: %w", err)
		}
		t.selector.Hosts = append(t.selector.Hosts, host)
	}
	others := t.selector
	others.ID = 0
	switch {
	case t.selector.Port != 0 && len(t.hosts) == 0:
		return errors.New("port narrows host: give host too")
	case t.inventoryHost != "" && others.IsSet():
		return errors.New("inventory_host goes with id alone, not with host, peer_url or name")
	}
	return nil
}

// Candidate is the new member that name and the given URLs describe. No other selector goes with that.
func (t *Target) Candidate(peerURLs []string) (member.Candidate, error) {
	others := t.selector
	if others.Name = ""; others.IsSet() || t.inventoryHost != "" {
		return member.Candidate{}, errors.New("state present takes name and peer_urls, and no other selector")
	}
	return member.NewCandidate(t.selector.Name, peerURLs)
}

// IsSet reports whether a member is named.
func (t *Target) IsSet() bool { return t.selector.IsSet() || t.inventoryHost != "" }

func (t *Target) String() string {
	if t.inventoryHost != "" {
		return "host " + t.inventoryHost
	}
	return t.selector.String()
}

// Find returns the member, or nil.
func (t *Target) Find(members member.List) (*member.Member, error) {
	if t.inventoryHost == "" {
		return t.selector.Find(members)
	}
	found, err := t.inventory().Find(members, t.inventoryHost, t.selector.ID)
	if errors.As(err, new(member.NeedsIDError)) {
		err = fmt.Errorf("%w. If one of them is the member of %s, set %s to its ID; otherwise correct the addresses in the inventory", err, t.inventoryHost, t.idVariable)
	}
	return found, err
}

// ProvesAbsence fails if finding nothing does not show that the member is gone.
func (t *Target) ProvesAbsence(members member.List) error { return t.selector.ProvesAbsence(members) }

func (t *Target) inventory() member.Inventory { return member.ParseInventory(t.addresses) }
