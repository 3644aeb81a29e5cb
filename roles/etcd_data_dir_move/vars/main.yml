---
etcd_data_dir_move_main: "{{ etcd_data_dir_move_to | default(etcdops_data_dirs.main) }}"
etcd_data_dir_move_events: >-
  {{ etcd_data_dir_move_events_to | default(etcdops_data_dirs.events if etcd_data_dir_move_main == etcdops_data_dirs.main
     else etcd_data_dir_move_main.rstrip('/') ~ '-events') }}

etcd_data_dir_move_arguments:
  instance: "{{ etcdops_instance }}"
  path: "{{ etcd_data_dir_move_events if etcdops_instance == 'events' else etcd_data_dir_move_main }}"
  # In a docker deployment the path also stands in a script that is not ours to edit.
  inventory_data_dir: "{{ '' if etcd_deployment_type | default('') == 'docker' else etcdops_data_dirs[etcdops_instance] }}"
  link: "{{ etcd_data_dir_move_link }}"
  require_mount: "{{ etcd_data_dir_move_require_mount }}"
  wait: "{{ etcd_data_dir_move_wait }}"

etcd_data_dir_move_steps: "{{ etcd_data_dir_move_plan.results | selectattr('needed', 'defined') | selectattr('needed') | list }}"
etcd_data_dir_move_summary: "{{ etcd_data_dir_move_steps | map(attribute='msg') | list }}"

# A member that an interrupted run left stopped goes first, and the leader last.
etcd_data_dir_move_order: >-
  {{ etcdops_enlisted.etcd_data_dir_move | map('extract', hostvars, 'etcd_data_dir_move_place') | selectattr('needed')
     | sort(attribute='rank') | map(attribute='host') | list }}
