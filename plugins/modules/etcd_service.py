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
  - 'The roles'' one way to a host''s etcd: a systemd unit, kubeadm''s static pod, or k3s, RKE2 or MicroShift, where the whole product stops. It does not look at quorum.'
  - A static pod is stopped by moving its manifest to /etc/kubernetes/etcd.yaml.stopped-by-etcdops. A stop returns once etcd has let go of its data; a start does not wait for health.
module: etcd_service
notes:
  - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
  - The host must run Linux on amd64 or arm64. It needs no Python.
options:
  enabled:
    description: Whether it starts at boot. A static pod follows state.
    type: bool
  hold:
    description: 'With stopped: keep it from starting, even after a reboot, until state is started.'
    type: bool
  instance:
    choices:
      - main
      - events
      - kube-apiserver
    default: main
    description: 'Which etcd: the main one, or the member of kubespray''s events cluster. With kube-apiserver, state holds that, or starts one that is held.'
    type: str
  options:
    description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
    type: dict
  settings:
    description: Settings to write, by the names of etcd's flags, such as data-dir. The rest of the file stays byte for byte. They apply from the next start.
    type: dict
  state:
    choices:
      - stopped
      - started
    description: Stop or start it. Without state, enabled and settings, nothing changes.
    type: str
  timeout:
    default: 2m
    description: The longest that a stop may take.
    type: raw
short_description: Find, stop, start and reconfigure the etcd on a host, whatever runs it
"""

EXAMPLES = r"""
- name: Find out how etcd is installed
  etcdops.etcd.etcd_service:
  register: installed

- name: Keep a removed member from starting again
  etcdops.etcd.etcd_service:
    state: stopped
    enabled: false
"""

RETURN = r"""
addresses:
  description: The host's own IP addresses, without loopback and link-local ones.
  elements: str
  returned: success
  type: list
client:
  contains:
    ca_cert:
      description: The CA bundle.
      type: str
    client_cert:
      description: A certificate that it accepts.
      type: str
    client_key:
      description: That certificate's key.
      type: str
    endpoints:
      description: Where the member serves clients.
      elements: str
      type: list
  description: How to reach it, as options for the other modules.
  returned: success
  type: dict
config_file:
  description: The file that holds its settings.
  returned: success
  type: str
data_dir:
  description: Its data directory.
  returned: success
  type: str
enabled:
  description: Whether it starts at boot.
  returned: success
  type: bool
found:
  description: Whether the host has this etcd. The fields below are empty if not.
  returned: success
  type: bool
held:
  description: Whether we keep it from starting, as during a move, a join or a restore.
  returned: success
  type: bool
kind:
  description: 'What installed it: kubespray, kubeadm, k3s, rke2, microshift, debian, or systemd for any other unit.'
  returned: success
  type: str
running:
  description: Whether it is meant to be running. That does not say it is healthy.
  returned: success
  type: bool
unit:
  description: The systemd unit that runs it. Empty for a static pod.
  returned: success
  type: str
wal_dir:
  description: Its separate WAL directory, if it has one.
  returned: success
  type: str
"""
