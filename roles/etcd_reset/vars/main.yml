---
etcd_reset_arguments:
  instance: "{{ etcdops_instance }}"
  data_dir: "{{ etcdops_data_dirs[etcdops_instance] }}"
  snapshot_dir: >-
    {{ etcd_snapshot_dir | default(etcdops_snapshot_dir, true) if etcd_reset_snapshots | bool and etcdops_instance == 'main' else '' }}

etcd_reset_summary: >-
  {{ etcd_reset_plan.results | selectattr('needed') | map(attribute='msg') | list
     + ([etcd_reset_timers.msg] if etcd_reset_timers.timers else []) }}
