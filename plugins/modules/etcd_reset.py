# Generated from the Go declarations by `make docs`. Do not edit.

DOCUMENTATION = r"""
attributes:
  check_mode:
    description: Predicts the changes and the refusals, and writes nothing.
    support: full
  diff_mode:
    description: Shows what changes.
    support: full
author: The etcdops maintainers
description:
  - One host's part in the role of the same name. It stops and disables etcd, and removes its data and WAL with the links and mounts that moves left. The configuration and the certificates stay.
  - It refuses a host that is still a member of a cluster that answers, with or without quorum, unless every member is being reset.
module: etcd_reset
notes:
  - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
  - The host must run Linux on amd64 or arm64. It needs no Python.
options:
  also_resetting:
    description: The hosts of inventory that the same run resets.
    elements: str
    type: list
  ca_cert:
    description: The CA bundle that signed the members' certificates.
    type: path
  client_cert:
    description: The client certificate.
    type: path
  client_key:
    description: The client certificate's key.
    type: path
  cluster_id:
    description: Refuse to act on any other cluster than the one with this ID.
    type: str
  data_dir:
    default: /var/lib/etcd
    description: The data directory, for a host where no configuration of etcd is left.
    type: path
  endpoints:
    description: Client URLs of the cluster; one live voter among them is enough. Without it the connection comes from the ETCDCTL_* variables, then from the installation on the host, then http://127.0.0.1:2379.
    elements: str
    type: list
  force:
    description: Do not check whether the host is still a member.
    type: bool
  instance:
    choices:
      - main
      - events
    default: main
    description: 'Which etcd: the main one, or the member of kubespray''s events cluster.'
    type: str
  inventory:
    description: Every etcd host's name, with the list of its addresses.
    type: dict
  inventory_host:
    description: This host's name in inventory.
    type: str
  options:
    description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
    type: dict
  password:
    description: That user's password. It is never shown, and the environment variable ETCDOPS_PASSWORD gives it too.
    type: str
  snapshot_dir:
    description: Also delete this project's snapshots in this folder. Without it, snapshots stay.
    type: path
  timeout:
    default: 15s
    description: The longest that any one wait may take.
    type: raw
  username:
    description: The etcd user to log in as.
    type: str
short_description: Stop this host's etcd and delete its data, wherever that was moved
"""

EXAMPLES = r"""
- name: Wipe a host that has been removed from its cluster
  etcdops.etcd.etcd_reset:
    endpoints: https://10.20.0.1:2379
    options: "{{ certificates }}"
"""

RETURN = r"""
needed:
  description: Whether there was anything to do.
  returned: success
  type: bool
removed:
  description: The directories and links that were emptied or removed.
  elements: str
  returned: success
  type: list
snapshots:
  description: The snapshots that were deleted.
  elements: str
  returned: success
  type: list
"""
