// Package inventory works out, from a kubespray inventory and from what the hosts say of themselves,
// which addresses are whose and how each host reaches etcd. It does no I/O.
package inventory

import (
	"net/url"
	"slices"
	"strings"

	"etcdops/internal/member"
)

// Known is all that Ansible knows of one host.
type Known struct {
	Name string `json:"name"`
	// Variables are the host's own, by kubespray's names.
	Variables map[string]string `json:"variables"`
	Facts     Facts             `json:"facts"`
	Answer    Answer            `json:"answer"`
}

// Facts are those that Ansible has gathered, if any.
type Facts struct {
	Addresses   []string `json:"addresses"`
	DefaultIPv4 string   `json:"default_ipv4"`
	FQDN        string   `json:"fqdn"`
}

// Answer is the result of etcd_service. A host that gave none has nil Addresses.
type Answer struct {
	Addresses []string `json:"addresses"`
	Kind      string   `json:"kind"`
	Running   bool     `json:"running"`
	Client    struct {
		Endpoints []string `json:"endpoints"`
		Certificates
	} `json:"client"`
}

// Host is what follows for one host.
type Host struct {
	Reachable bool `json:"reachable"`
	Running   bool `json:"running"`
	// Declared are the addresses that the inventory gives it. Addresses also has those that are only likely.
	Declared  []string `json:"declared"`
	Addresses []string `json:"addresses"`
	Certificates
	// Routes are by instance: main or events.
	Routes map[string]Routes `json:"routes"`
}

// Inventory is the etcd hosts, in Ansible's order, and the variables of the play.
type Inventory struct {
	Hosts []Known
	// Defaults apply to a host that lacks the variable.
	Defaults map[string]string
}

// Resolve returns each host by its name.
func (inv Inventory) Resolve() map[string]Host {
	var taken []member.Host
	for _, k := range inv.Hosts {
		taken = append(taken, member.HostsIn(k.declared())...)
	}
	hosts := map[string]Host{}
	for _, k := range inv.Hosts {
		guessed := slices.DeleteFunc(k.guessed(), func(text string) bool { return has(taken, text) })
		hosts[k.Name] = Host{
			Reachable: k.Answer.Addresses != nil, Running: k.Answer.Running, Declared: k.declared(),
			Addresses: distinct(append(k.declared(), guessed...)), Certificates: inv.certificates(k), Routes: map[string]Routes{},
		}
	}
	for name, i := range instances {
		listed := inv.listed(i, hosts)
		for _, k := range inv.Hosts {
			hosts[k.Name].Routes[name] = inv.routes(k, i, listed)
		}
	}
	return hosts
}

// Helpers lists the hosts that could work in another's stead, those with a running etcd first.
func (inv Inventory) Helpers() []string {
	var running, idle []string
	for _, k := range inv.Hosts {
		if k.Answer.Running {
			running = append(running, k.Name)
		} else if k.Answer.Addresses != nil {
			idle = append(idle, k.Name)
		}
	}
	return append(running, idle...)
}

func (k Known) declared() []string {
	v := k.Variables
	addresses := []string{
		v["etcd_access_address"], v["access_ip"], v["ip"], v["access_ip6"], v["ip6"], hostOf(v["etcd_peer_url"]),
		v["etcd_events_access_address"], hostOf(v["etcd_events_peer_url"]),
	}
	for i, address := range addresses {
		addresses[i] = strings.Trim(address, "[] ")
	}
	return distinct(addresses)
}

func (k Known) guessed() []string {
	observed := distinct(slices.Concat(k.Answer.Addresses, k.Facts.Addresses, []string{k.Facts.DefaultIPv4}))
	// ansible_host may be a gateway, so it is the last resort. Over a local connection it cannot be one.
	if len(k.declared()) == 0 && (len(observed) == 0 || k.Variables["ansible_connection"] == "local") {
		observed = append(observed, k.Variables["ansible_host"])
	}
	return append(observed, k.Name, k.Facts.FQDN)
}

func hostOf(text string) string {
	parsed, err := url.Parse(strings.TrimSpace(text))
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

func has(hosts []member.Host, text string) bool {
	return slices.ContainsFunc(member.HostsIn([]string{text}), func(host member.Host) bool { return slices.Contains(hosts, host) })
}

// distinct keeps the order, and drops empty texts too.
func distinct(texts []string) []string {
	kept := []string{}
	for _, text := range texts {
		if text != "" && !slices.Contains(kept, text) {
			kept = append(kept, text)
		}
	}
	return kept
}
