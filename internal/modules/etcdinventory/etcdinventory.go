// Package etcdinventory declares etcd_inventory.
package etcdinventory

import (
	"context"

	"etcdops/internal/inventory"
	"etcdops/internal/module"
	"etcdops/internal/option"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// Module is etcd_inventory.
var Module = module.Definition{
	Name:    "etcd_inventory",
	Summary: "Work out from an inventory which addresses are whose, and how each host reaches etcd",
	Description: []string{
		"The roles run it once they have asked the hosts about themselves. It only computes, so any Linux host will do.",
	},
	Examples: `
- name: Read two hosts, of which one has answered
  etcdops.etcd.etcd_inventory:
    hosts:
      - {name: node1, variables: {ip: 10.20.0.1}, answer: {addresses: [10.20.0.1], running: true}}
      - {name: node2, variables: {ansible_host: 10.20.0.2}}
`,
	Result: result{},
	Declare: func(s *option.Set) module.Run {
		var known inventory.Inventory
		s.Records(&known.Hosts, "hosts", "Each etcd host's name, its variables, its facts (addresses, default_ipv4, fqdn), and as answer its result of etcd_service.").Required()
		s.Texts(&known.Defaults, "defaults", "The play's variables, such as etcd_access_addresses and etcd_cert_dir.")
		s.NoTimeout()
		return func(_ context.Context, t *task.Task) (any, error) {
			helpers := known.Helpers()
			t.Say("%d of %s answered.", len(helpers), units.Count(len(known.Hosts), "host"))
			return result{known.Resolve(), helpers}, nil
		}
	},
}

type result struct {
	Hosts   map[string]inventory.Host `json:"hosts" doc:"For each host: reachable, running, its declared and all its addresses, its certificates, and its routes to each cluster."`
	Helpers []string                  `json:"helpers" doc:"The hosts that answered, those with a running etcd first."`
}
