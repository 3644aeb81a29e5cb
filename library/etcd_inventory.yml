---
# Generated from the Go declarations by `make docs`. Do not edit.
DOCUMENTATION:
  attributes:
    check_mode:
      description: Predicts the changes and the refusals, and writes nothing.
      support: full
    diff_mode:
      description: Shows what changes.
      support: full
  author: The etcdops maintainers
  description:
    - The roles run it once they have asked the hosts about themselves. It only computes, so any Linux host will do.
  module: etcd_inventory
  notes:
    - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
    - The host must run Linux on amd64 or arm64. It needs no Python.
  options:
    defaults:
      description: The play's variables, such as etcd_access_addresses and etcd_cert_dir.
      type: dict
    hosts:
      description: Each etcd host's name, its variables, its facts (addresses, default_ipv4, fqdn), and as answer its result of etcd_service.
      elements: dict
      required: true
      type: list
    options:
      description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
      type: dict
    timeout:
      description: Every module takes it. This one waits for nothing.
      type: raw
  short_description: Work out from an inventory which addresses are whose, and how each host reaches etcd
EXAMPLES: |
  - name: Read two hosts, of which one has answered
    etcdops.etcd.etcd_inventory:
      hosts:
        - {name: node1, variables: {ip: 10.20.0.1}, answer: {addresses: [10.20.0.1], running: true}}
        - {name: node2, variables: {ansible_host: 10.20.0.2}}
RETURN:
  helpers:
    description: The hosts that answered, those with a running etcd first.
    elements: str
    returned: success
    type: list
  hosts:
    description: 'For each host: reachable, running, its declared and all its addresses, its certificates, and its routes to each cluster.'
    returned: success
    type: dict
