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
    - Probes all members at once, so dead ones cost one timeout in all. A voter is healthy if it serves a read that a majority confirms.
  module: etcd_health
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
    options:
      description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
      type: dict
    password:
      description: That user's password. It is never shown, and the environment variable ETCDOPS_PASSWORD gives it too.
      type: str
    require:
      choices:
        - none
        - quorum
        - all
      default: quorum
      description: Fail unless this holds. all also means that no alarm is raised.
      type: str
    timeout:
      default: 5s
      description: The longest that any one wait may take.
      type: raw
    username:
      description: The etcd user to log in as.
      type: str
    wait:
      description: Keep probing this long for it to hold.
      type: raw
  short_description: Report an etcd cluster's health, and wait for it
EXAMPLES: |
  - name: Wait until every member is back
    etcdops.etcd.etcd_health:
      require: all
      wait: 2m
RETURN:
  alarms:
    contains:
      alarm:
        description: NOSPACE or CORRUPT.
        type: str
      member_id:
        description: The member that it is about.
        type: str
    description: The alarms that are raised.
    elements: dict
    returned: success
    type: list
  can_lose:
    description: How many more voters may fail before quorum is lost.
    returned: success
    type: int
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
  has_quorum:
    description: Whether a member served a read that a majority confirmed.
    returned: success
    type: bool
  healthy:
    description: Whether every member is healthy, and no alarm is raised.
    returned: success
    type: bool
  leader:
    description: The leader's ID, or null.
    returned: success
    type: str
  members:
    contains:
      client_urls:
        description: Where clients reach it. Empty until it has started.
        elements: str
        type: list
      db_size:
        description: Its database's size on disk, in bytes.
        type: int
      db_size_in_use:
        description: The part of that which holds data.
        type: int
      error:
        description: Why it is unhealthy.
        type: str
      healthy:
        description: Whether it serves reads with quorum; for a learner, whether it follows the leader.
        type: bool
      id:
        description: The member's ID, in hexadecimal.
        type: str
      leader:
        description: Whether it leads.
        type: bool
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
      raft_index:
        description: How far its log is committed.
        type: int
      started:
        description: Whether it has ever joined the cluster.
        type: bool
      version:
        description: Its version of etcd.
        type: str
    description: Every member.
    elements: dict
    returned: success
    type: list
