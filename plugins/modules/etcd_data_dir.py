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
  - A move is a rename, or across file systems a copy that is read back and synced before the source goes. One whole copy exists at every instant, and the same call finishes an interrupted move.
  - absent follows the link that a move left, and undoes its bind. Any other mount point is emptied and stays mounted; files that are not etcd's stay. Both refuse while an etcd has the directory open.
module: etcd_data_dir
notes:
  - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
  - The host must run Linux on amd64 or arm64. It needs no Python.
options:
  link:
    choices:
      - none
      - symlink
      - bind
    description: What to leave at src. Without it nothing is left, and the link of a move that is already done stays.
    type: str
  options:
    description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
    type: dict
  path:
    description: The destination, which must be missing or empty; for absent, the directory to remove.
    required: true
    type: path
  require_mount:
    description: Fail if path is on the root file system, as it is when its disk is not mounted.
    type: bool
  src:
    description: 'For moved: the directory to move.'
    type: path
  state:
    choices:
      - moved
      - absent
    description: What to do with the directory.
    required: true
    type: str
  timeout:
    default: 2m
    description: The longest that systemd may take to mount or unmount.
    type: raw
  units:
    description: The systemd units that must not start without the bind. Without it, what runs this host's etcd.
    elements: str
    type: list
short_description: Move a stopped etcd's data directory, or remove it wherever it was moved
"""

EXAMPLES = r"""
- name: Move the data to a faster disk, where etcd still finds it
  etcdops.etcd.etcd_data_dir:
    state: moved
    src: /var/lib/etcd
    path: /mnt/fast/etcd
    link: bind
    require_mount: true

- name: Remove the data, the bind and all
  etcdops.etcd.etcd_data_dir:
    state: absent
    path: /var/lib/etcd
"""

RETURN = r"""
bytes:
  description: The size of the data.
  returned: success
  type: int
method:
  description: 'For moved: rename within a file system, or copy across two.'
  returned: when it applies
  type: str
path:
  description: The data directory.
  returned: success
  type: str
removed:
  description: 'For absent: the directories and links that were emptied or removed.'
  elements: str
  returned: success
  type: list
"""
