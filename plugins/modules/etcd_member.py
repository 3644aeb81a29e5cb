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
  - A removal is refused if the healthy voters that remain would not be a quorum, and always for the last voter. A leader hands over first, and the request goes through a survivor.
  - A member counts as already gone only by a list that was read with quorum.
  - present adds a learner, unless a member has its peer URLs. promoted waits until the learner runs and has caught up, and then makes it a voter. Both can be run again after an interruption.
module: etcd_member
notes:
  - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
  - The host must run Linux on amd64 or arm64. It needs no Python.
options:
  also_leaving:
    description: 'For absent: hosts of inventory that the same run removes. Quorum must hold without them too, and they are not handed the leadership.'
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
  endpoints:
    description: Client URLs of the cluster; one live voter among them is enough. Without it the connection comes from the ETCDCTL_* variables, then from the installation on the host, then http://127.0.0.1:2379.
    elements: str
    type: list
  force:
    description: Go on although members are not seen to be healthy from this host. etcd's own checks still apply.
    type: bool
  host:
    description: Select the member whose peer URL has exactly this host. A list gives one machine's several addresses.
    elements: str
    type: list
  id:
    description: Select the member with this hexadecimal ID. Quote it in YAML.
    type: str
  id_variable:
    default: id
    description: What to call id in a message, for a role that takes it from a variable.
    type: str
  inventory:
    description: Every etcd host's name, with the list of its addresses. For inventory_host.
    type: dict
  inventory_host:
    description: 'Select this host''s member by its addresses in inventory, or by id if that is given too. Stricter than host: it fails on a member that another host claims, and on finding nothing while some member belongs to no host.'
    type: str
  name:
    description: Select the member with this name.
    type: str
  only_if_unhealthy:
    description: 'For absent: leave a healthy member alone, unless id names it.'
    type: bool
  options:
    description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
    type: dict
  password:
    description: That user's password. It is never shown, and the environment variable ETCDOPS_PASSWORD gives it too.
    type: str
  peer_url:
    description: Select the member with this peer URL.
    type: str
  peer_urls:
    description: 'For present, with name: the new member''s peer URLs.'
    elements: str
    type: list
  port:
    description: Narrow host to this peer port.
    type: int
  state:
    choices:
      - absent
      - present
      - promoted
    description: What the member is to be.
    required: true
    type: str
  timeout:
    default: 15s
    description: The longest that any one wait may take.
    type: raw
  update_peer_urls:
    description: 'For present: if the name is found at other URLs, change them. Quorum must hold without that member.'
    type: bool
  username:
    description: The etcd user to log in as.
    type: str
  wait:
    description: 'For promoted: how long the learner may take to catch up. Without it, timeout.'
    type: raw
short_description: Remove, add or promote exactly one etcd member, without costing the cluster its quorum
"""

EXAMPLES = r"""
- name: Remove the member at 10.20.0.2, and not the one at 10.20.0.21
  etcdops.etcd.etcd_member:
    host: 10.20.0.2
    state: absent

- name: Add a learner, and learn the initial_cluster to start it with
  etcdops.etcd.etcd_member:
    name: node4
    peer_urls: https://10.20.0.4:2380
    state: present
  register: added

- name: Give it a vote once it has caught up
  etcdops.etcd.etcd_member:
    host: 10.20.0.4
    state: promoted
    wait: 10m
"""

RETURN = r"""
cluster_id:
  description: The cluster's ID, in hexadecimal.
  returned: when it applies
  type: str
connection:
  contains:
    endpoints:
      description: The endpoints that were tried.
      elements: str
      type: list
    file:
      description: The file by which the installation was recognised.
      type: str
    source:
      description: 'Where the endpoints came from: options, environment, default, or the installation (kubespray, kubeadm, k3s, rke2, microshift, debian).'
      type: str
  description: How the cluster was reached.
  returned: success
  type: dict
initial_cluster:
  description: 'For present: the value of etcd''s initial-cluster setting for the new member.'
  returned: when it applies
  type: str
member:
  contains:
    client_urls:
      description: Where clients reach it. Empty until it has started.
      elements: str
      type: list
    id:
      description: The member's ID, in hexadecimal.
      type: str
    learner:
      description: Whether it has no vote yet.
      type: bool
    name:
      description: Its name. Empty until it has started.
      type: str
    peer_urls:
      description: Where the other members reach it.
      elements: str
      type: list
    started:
      description: Whether it has ever joined the cluster.
      type: bool
  description: The member that was acted on. Null if there was none to remove.
  returned: success
  type: dict
members:
  contains:
    client_urls:
      description: Where clients reach it. Empty until it has started.
      elements: str
      type: list
    id:
      description: The member's ID, in hexadecimal.
      type: str
    learner:
      description: Whether it has no vote yet.
      type: bool
    name:
      description: Its name. Empty until it has started.
      type: str
    peer_urls:
      description: Where the other members reach it.
      elements: str
      type: list
    started:
      description: Whether it has ever joined the cluster.
      type: bool
  description: The members afterwards; in check mode, as they would be.
  elements: dict
  returned: success
  type: list
new_leader:
  contains:
    client_urls:
      description: Where clients reach it. Empty until it has started.
      elements: str
      type: list
    id:
      description: The member's ID, in hexadecimal.
      type: str
    learner:
      description: Whether it has no vote yet.
      type: bool
    name:
      description: Its name. Empty until it has started.
      type: str
    peer_urls:
      description: Where the other members reach it.
      elements: str
      type: list
    started:
      description: Whether it has ever joined the cluster.
      type: bool
  description: The member that took over, if the leader left.
  returned: when it applies
  type: dict
was_healthy:
  description: Whether the member to be removed was serving.
  returned: success
  type: bool
"""
