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
    - Reads the member list with quorum. Without quorum it waits for timeout, and then gives one member's view with a warning.
    - 'A host must equal the host of a peer URL: 10.20.0.2 never matches 10.20.0.21. Several selectors must agree.'
  module: etcd_member_info
  notes:
    - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
    - The host must run Linux on amd64 or arm64. It needs no Python.
  options:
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
    options:
      description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
      type: dict
    password:
      description: That user's password. It is never shown, and the environment variable ETCDOPS_PASSWORD gives it too.
      type: str
    peer_url:
      description: Select the member with this peer URL.
      type: str
    port:
      description: Narrow host to this peer port.
      type: int
    timeout:
      default: 15s
      description: The longest that any one wait may take.
      type: raw
    username:
      description: The etcd user to log in as.
      type: str
  short_description: List an etcd cluster's members, or find one by its exact address
EXAMPLES: |
  - name: Find this host's member
    etcdops.etcd.etcd_member_info:
      host: "{{ ip }}"
    register: found

  - name: List the members of a cluster that needs a client certificate
    etcdops.etcd.etcd_member_info:
      endpoints: [https://10.20.0.1:2379, https://10.20.0.2:2379]
      ca_cert: /etc/ssl/etcd/ssl/ca.pem
      client_cert: /etc/ssl/etcd/ssl/admin-node1.pem
      client_key: /etc/ssl/etcd/ssl/admin-node1-key.pem
RETURN:
  cluster_id:
    description: The cluster's ID, in hexadecimal.
    returned: success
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
  found:
    description: 'With a selector: whether a member matches.'
    returned: success
    type: bool
  has_quorum:
    description: Whether a majority confirmed the list.
    returned: success
    type: bool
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
    description: 'With a selector: that member, or null.'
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
    description: Every member, in the order of their IDs.
    elements: dict
    returned: success
    type: list
