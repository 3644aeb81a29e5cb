package inventory

import (
	"cmp"
	"net"
	"slices"
	"strings"

	"etcdops/internal/etcdconf"
	"etcdops/internal/member"
)

// Certificates are the files with which a host logs in to etcd.
type Certificates struct {
	CACert string `json:"ca_cert"`
	Cert   string `json:"client_cert"`
	Key    string `json:"client_key"`
}

// installation is what the host's own etcd says, unless kubespray installed it: that one's paths follow from the inventory.
func (k Known) installation() (found Answer) {
	if k.Answer.Kind != "kubespray" {
		found = k.Answer
	}
	return found
}

// certificates takes a folder that the inventory names, else the installation's files, else kubespray's default folder.
func (inv Inventory) certificates(k Known) Certificates {
	variable := func(name string) string { return cmp.Or(k.Variables[name], inv.Defaults[name]) }
	named, usual := variable("etcd_cert_dir"), cmp.Or(variable("etcd_config_dir"), "/etc/ssl/etcd")
	files := Certificates{"/ca.pem", "/admin-" + k.Name + ".pem", "/admin-" + k.Name + "-key.pem"}
	if variable("etcd_deployment_type") == "kubeadm" {
		named, usual = variable("kube_cert_dir"), cmp.Or(variable("kube_config_dir"), "/etc/kubernetes")
		files = Certificates{"/etcd/ca.crt", "/etcd/server.crt", "/etcd/server.key"}
	}
	if client := k.installation().Client; named == "" && (len(client.Endpoints) > 0 || client.Certificates != Certificates{}) {
		return client.Certificates
	}
	dir := cmp.Or(named, usual+"/ssl")
	return Certificates{dir + files.CACert, dir + files.Cert, dir + files.Key}
}

// Route is a client URL, and the host that it leads to, or "". A role leaves out those of hosts that come or go.
type Route struct {
	URL  string `json:"url"`
	Host string `json:"host"`
}

// Routes start with the host's own member. Derived are for when none of Listed remains.
type Routes struct {
	Listed  []Route `json:"listed"`
	Derived []Route `json:"derived"`
}

// instance is one of the clusters that share kubespray's hosts.
type instance struct {
	prefix, port string
	// isAsked is whether the hosts' answers are about it.
	isAsked bool
}

var instances = map[string]instance{"main": {"etcd_", "2379", true}, "events": {"etcd_events_", "2383", false}}

// clientURL is "" for a host whose address is not known.
func (k Known) clientURL(i instance) string {
	address, scheme := cmp.Or(append(k.declared(), k.Facts.DefaultIPv4)...), "https"
	if own := k.installation().Client.Endpoints; len(own) > 0 {
		scheme, _, _ = strings.Cut(own[0], ":")
	}
	if given := k.Variables[i.prefix+"client_url"]; given != "" || address == "" {
		return given
	}
	return scheme + "://" + net.JoinHostPort(address, i.port)
}

// listed gives each URL of the inventory's list to the first host that has its address.
func (inv Inventory) listed(i instance, hosts map[string]Host) (routes []Route) {
	for _, url := range etcdconf.SplitList(inv.Defaults[i.prefix+"access_addresses"]) {
		route := Route{URL: url}
		if at := slices.IndexFunc(inv.Hosts, func(k Known) bool { return has(member.HostsIn(hosts[k.Name].Addresses), hostOf(url)) }); at >= 0 {
			route.Host = inv.Hosts[at].Name
		}
		routes = append(routes, route)
	}
	return routes
}

func (inv Inventory) routes(from Known, i instance, listed []Route) Routes {
	routes := Routes{Listed: []Route{}}
	for _, route := range listed {
		at := len(routes.Listed)
		if route.Host == from.Name {
			at = 0
		}
		routes.Listed = slices.Insert(routes.Listed, at, route)
	}
	own := []string{from.clientURL(i)}
	if i.isAsked {
		own = append(own, from.Answer.Client.Endpoints...)
	}
	if own = distinct(own); len(own) == 0 {
		own = []string{"https://127.0.0.1:" + i.port} // a guess, and so the last resort
	}
	for _, url := range own {
		routes.Derived = append(routes.Derived, Route{url, from.Name})
	}
	for _, k := range inv.Hosts {
		if url := k.clientURL(i); url != "" && k.Name != from.Name {
			routes.Derived = append(routes.Derived, Route{url, k.Name})
		}
	}
	return routes
}
