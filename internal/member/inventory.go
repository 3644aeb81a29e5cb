package member

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Inventory is the addresses of each host that should have a member.
type Inventory map[string][]Host

// ParseInventory reads each host's addresses.
func ParseInventory(addresses map[string][]string) Inventory {
	inventory := Inventory{}
	for name, texts := range addresses {
		inventory[name] = HostsIn(texts)
	}
	return inventory
}

// HostsIn reads addresses, which may also be URLs. What is neither, such as an SSH alias, cannot be a peer's host and is left out.
func HostsIn(texts []string) (hosts []Host) {
	for _, text := range texts {
		host, err := ParseHost(text)
		if peer, urlErr := ParseURL(text); urlErr == nil {
			host, err = peer.Host, nil
		}
		if err == nil && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

// Owners returns the hosts that have one of the member's peer addresses.
func (inv Inventory) Owners(m Member) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(inv)), func(name string) bool { return !m.IsAt(inv[name], 0) })
}

// MembersOf returns the members that belong to one of the hosts.
func (inv Inventory) MembersOf(members List, hosts ...string) List {
	return members.Where(func(m Member) bool {
		return slices.ContainsFunc(hosts, func(name string) bool { return m.IsAt(inv[name], 0) })
	})
}

// Find returns the member of host, or the one with id if that is not 0. It returns nil only when
// every member belongs to another host, so that a wrong address is never taken for "already gone".
func (inv Inventory) Find(members List, host string, id ID) (*Member, error) {
	if _, known := inv[host]; !known {
		return nil, fmt.Errorf("inventory has no host %s", host)
	}
	candidates := inv.MembersOf(members, host)
	if id != 0 {
		if found, err := inv.findByID(members, host, id); found != nil || err != nil {
			return found, err
		}
		candidates = nil
	}
	switch len(candidates) {
	case 0:
		strays := members.Where(func(m Member) bool { return len(inv.Owners(m)) == 0 })
		if len(strays) > 0 {
			return nil, NeedsIDError(fmt.Sprintf("no member matches %s (%s), but these belong to no inventory host: %s", host, joinHosts(inv[host]), strays))
		}
		return nil, nil
	case 1:
		if owners := inv.Owners(candidates[0]); len(owners) > 1 {
			return nil, NeedsIDError(fmt.Sprintf("the address of member %s belongs to several inventory hosts: %s", candidates[0], strings.Join(owners, ", ")))
		}
		return &candidates[0], nil
	}
	return nil, NeedsIDError(fmt.Sprintf("%s matches %d members: %s", host, len(candidates), candidates))
}

func (inv Inventory) findByID(members List, host string, id ID) (*Member, error) {
	found := members.Get(id)
	if found != nil {
		owners := inv.Owners(*found)
		if slices.Contains(owners, host) {
			return found, nil
		}
		if len(owners) > 0 {
			return nil, fmt.Errorf("member %s belongs to %s, not to %s: check the ID", found, strings.Join(owners, ", "), host)
		}
	}
	own := members.Where(func(m Member) bool { return slices.Equal(inv.Owners(m), []string{host}) })
	if len(own) > 0 {
		return nil, fmt.Errorf("the ID %s and the address of %s disagree: the address finds %s. Check the ID", id, host, own)
	}
	return found, nil
}

// NeedsIDError says that addresses do not settle which member is meant.
type NeedsIDError string

func (e NeedsIDError) Error() string { return string(e) }
