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
  - 'The role etcd_restore runs it twice: to choose the snapshot, and with checks, once every target has verified that, to settle the members and the revision. It only computes.'
module: etcd_restore_plan
notes:
  - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
  - The host must run Linux on amd64 or arm64. It needs no Python.
options:
  checks:
    description: The same from each target, for the snapshot that was chosen.
    elements: dict
    type: list
  force:
    description: Restore although the cluster has quorum, or has been restored from this snapshot.
    type: bool
  on_controller:
    description: Whether the controller has a file at src.
    type: bool
  options:
    description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
    type: dict
  src:
    description: A path, an s3:// URL, latest or survivor.
    required: true
    type: str
  src_host:
    description: Take only the snapshot that this host has.
    type: str
  surveys:
    description: The result of etcd_restore_info on each host that answers, with its name as host.
    elements: dict
    required: true
    type: list
  targets:
    description: The hosts of the new cluster.
    elements: str
    required: true
    type: list
  timeout:
    description: Every module takes it. This one waits for nothing.
    type: raw
short_description: Plan the restore of a whole etcd cluster from what its hosts have found
"""

EXAMPLES = r"""
- name: Choose the survivor with the newest data
  etcdops.etcd.etcd_restore_plan:
    src: survivor
    targets: [node1, node2]
    surveys:
      - {host: node1, own_revision: 4000}
      - {host: node2, own_revision: 5000}
"""

RETURN = r"""
bump_revision:
  description: 'With checks: what to add to the snapshot''s revision.'
  returned: success
  type: int
copy_name:
  description: The file name for their copies. Empty if they need none.
  returned: success
  type: str
has_quorum:
  description: Whether a restore from a survivor is needless. The other fields are then empty.
  returned: success
  type: bool
initial_cluster:
  description: 'With checks: the new cluster''s members.'
  returned: success
  type: str
lacking:
  description: The targets that have not verified it yet.
  elements: str
  returned: success
  type: list
needed:
  description: 'With checks: whether a target is not yet restored from this snapshot.'
  returned: success
  type: bool
sender:
  description: The host that has the data. Empty for the controller.
  returned: success
  type: str
sha256:
  description: Its checksum, if a host has read it.
  returned: success
  type: str
src:
  description: The snapshot's path there, or its URL. Empty for a survivor's own data.
  returned: success
  type: str
summaries:
  description: 'With checks: for each host that is touched, the sentences of its plan.'
  returned: success
  type: dict
"""
