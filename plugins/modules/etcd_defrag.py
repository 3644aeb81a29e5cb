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
  - Only members over both thresholds are defragmented, the leader last and after a hand-over, with health checked between them. One call covers the whole cluster.
  - With compact and disarm it brings back a cluster that has hit its quota, whatever the thresholds. It refuses a cluster with a CORRUPT alarm.
module: etcd_defrag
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
  compact:
    description: First drop the history of all keys. Watches from older revisions must then list again.
    type: bool
  defrag_timeout:
    default: 30m
    description: How long one member, or the compaction, may take.
    type: raw
  disarm:
    description: Afterwards clear NOSPACE alarms.
    type: bool
  endpoints:
    description: Client URLs of the cluster; one live voter among them is enough. Without it the connection comes from the ETCDCTL_* variables, then from the installation on the host, then http://127.0.0.1:2379.
    elements: str
    type: list
  min_db_size:
    default: 100MiB
    description: Leave a member alone unless its database is this large.
    type: raw
  min_free_percent:
    default: 30
    description: Leave a member alone unless this much of its database is free.
    type: int
  options:
    description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
    type: dict
  password:
    description: That user's password. It is never shown, and the environment variable ETCDOPS_PASSWORD gives it too.
    type: str
  timeout:
    default: 15s
    description: The longest that any one wait may take.
    type: raw
  username:
    description: The etcd user to log in as.
    type: str
short_description: Defragment an etcd cluster one member at a time, and recover from its quota
"""

EXAMPLES = r"""
- name: Bring back a cluster that says "database space exceeded"
  etcdops.etcd.etcd_defrag:
    compact: true
    disarm: true
  run_once: true
"""

RETURN = r"""
compacted_to:
  description: The revision before which history was dropped.
  returned: when it applies
  type: int
disarmed:
  contains:
    alarm:
      description: NOSPACE or CORRUPT.
      type: str
    member_id:
      description: The member that it is about.
      type: str
  description: The NOSPACE alarms that were cleared.
  elements: dict
  returned: success
  type: list
members:
  contains:
    client_urls:
      description: Where clients reach it. Empty until it has started.
      elements: str
      type: list
    defragmented:
      description: Whether it was defragmented; in check mode, would be.
      type: bool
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
    reason:
      description: Why it was defragmented, or was not.
      type: str
    size_after:
      description: Its size afterwards; in check mode, the part that is in use.
      type: int
    size_before:
      description: Its database's size before, in bytes.
      type: int
    started:
      description: Whether it has ever joined the cluster.
      type: bool
  description: Every member, in the order of their turns.
  elements: dict
  returned: success
  type: list
"""
