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
  - One host's turn in the role of the same name. It checks the certificates, the peer port and the way to each peer; adds a learner; writes the join settings; sets stale data aside; starts etcd; and promotes it.
  - A learner that does not catch up is removed again, and the message quotes etcd's log. The endpoints must be those of the other members.
module: etcd_member_join
notes:
  - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
  - The host must run Linux on amd64 or arm64. It needs no Python.
options:
  addresses:
    description: This host's addresses. If the configured peer URL has none of them, it is moved to the first.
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
    description: Go on although members are out of this host's reach as a client, or its etcd serves another cluster.
    type: bool
  instance:
    choices:
      - main
      - events
    default: main
    description: 'Which etcd: the main one, or the member of kubespray''s events cluster.'
    type: str
  name:
    description: The member's name. Without it, the one in etcd's configuration, else the host name.
    type: str
  options:
    description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
    type: dict
  password:
    description: That user's password. It is never shown, and the environment variable ETCDOPS_PASSWORD gives it too.
    type: str
  peer_urls:
    description: Its peer URLs. Without it, those in etcd's configuration.
    elements: str
    type: list
  preflight_only:
    description: Only check this host, as is wise before the member that it replaces is removed.
    type: bool
  timeout:
    default: 15s
    description: The longest that any one wait may take.
    type: raw
  username:
    description: The etcd user to log in as.
    type: str
  wait:
    default: 10m
    description: How long the learner may take to catch up.
    type: raw
short_description: Make the etcd that is installed on this host a member of a running cluster
"""

EXAMPLES = r"""
- name: Join this host
  etcdops.etcd.etcd_member_join:
    endpoints: https://10.20.0.1:2379
    options: "{{ certificates }}"
  throttle: 1
"""

RETURN = r"""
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
  description: The host's member. Null in check mode, if it would be added.
  returned: success
  type: dict
needed:
  description: Whether the host was not yet a healthy voter.
  returned: success
  type: bool
previous_data_dir:
  description: Where stale data was set aside.
  returned: when it applies
  type: str
"""
