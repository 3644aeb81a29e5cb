---
- name: Snapshot | Discover this host
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: discover
  vars:
    etcdops_ask: ["{{ inventory_hostname }}"]

- name: Snapshot | Install or remove the timer
  vars:
    etcdops_prefix: etcd_snapshot_
    etcdops_names: "{{ etcd_snapshot_option_names }}"
    etcd_snapshot_is_timed: true
  etcd_timer:
    state: "{{ etcd_snapshot_schedule_state }}"
    name: "{{ 'snapshot' if etcd_snapshot_is_main_series | bool else 'snapshot-' ~ etcd_snapshot_name }}"
    schedule: "{{ etcd_snapshot_schedule | default('hourly', true) }}"
    stagger: "{{ etcd_snapshot_stagger | default(omit) }}"
    arguments: "{{ etcd_snapshot_arguments }}"
    bin_dir: "{{ bin_dir | default(omit) }}"

- name: Snapshot | Install or remove the timer of the restore drill
  vars:
    etcdops_prefix: etcd_snapshot_
    etcdops_names: "{{ etcd_snapshot_option_names }}"
    etcd_snapshot_is_timed: true
  etcd_timer:
    state: "{{ etcd_snapshot_schedule_state if etcd_snapshot_drill_schedule | default('') else 'absent' }}"
    job: drill
    name: "{{ 'drill' if etcd_snapshot_is_main_series | bool else 'drill-' ~ etcd_snapshot_name }}"
    schedule: "{{ etcd_snapshot_drill_schedule | default(omit) }}"
    arguments: "{{ etcd_snapshot_drill_arguments }}"
    bin_dir: "{{ bin_dir | default(omit) }}"
