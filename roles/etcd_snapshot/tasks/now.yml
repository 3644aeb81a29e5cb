---
- name: Snapshot | Discover this host
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: discover
  vars:
    etcdops_ask: ["{{ inventory_hostname }}"]

- name: Snapshot | Take a snapshot
  vars:
    etcdops_prefix: etcd_snapshot_
    etcdops_names: "{{ etcd_snapshot_option_names }}"
    etcd_snapshot_is_timed: false
  etcd_snapshot:
    options: "{{ etcd_snapshot_arguments }}"
  # One at a time: a snapshot loads its member, and min_interval must see what the last host stored.
  throttle: 1
  register: etcd_snapshot_result
