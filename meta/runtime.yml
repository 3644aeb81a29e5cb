---
# Generated from the Go declarations by `make docs`. Do not edit.
action_groups:
  all:
    - etcd_data_dir
    - etcd_data_dir_move
    - etcd_defrag
    - etcd_health
    - etcd_inventory
    - etcd_member
    - etcd_member_info
    - etcd_member_join
    - etcd_reset
    - etcd_restore
    - etcd_restore_drill
    - etcd_restore_info
    - etcd_restore_plan
    - etcd_service
    - etcd_snapshot
    - etcd_snapshot_info
    - etcd_snapshot_prune
    - etcd_timer
  etcd:
    - etcd_data_dir_move
    - etcd_defrag
    - etcd_health
    - etcd_member
    - etcd_member_info
    - etcd_member_join
    - etcd_reset
    - etcd_snapshot
  snapshots:
    - etcd_restore
    - etcd_restore_drill
    - etcd_restore_info
    - etcd_snapshot
    - etcd_snapshot_info
    - etcd_snapshot_prune
plugin_routing:
  modules:
    etcd_data_dir:
      action_plugin: etcdops.etcd.etcdops
    etcd_data_dir_move:
      action_plugin: etcdops.etcd.etcdops
    etcd_defrag:
      action_plugin: etcdops.etcd.etcdops
    etcd_health:
      action_plugin: etcdops.etcd.etcdops
    etcd_inventory:
      action_plugin: etcdops.etcd.etcdops
    etcd_member:
      action_plugin: etcdops.etcd.etcdops
    etcd_member_info:
      action_plugin: etcdops.etcd.etcdops
    etcd_member_join:
      action_plugin: etcdops.etcd.etcdops
    etcd_reset:
      action_plugin: etcdops.etcd.etcdops
    etcd_restore:
      action_plugin: etcdops.etcd.etcdops
    etcd_restore_drill:
      action_plugin: etcdops.etcd.etcdops
    etcd_restore_info:
      action_plugin: etcdops.etcd.etcdops
    etcd_restore_plan:
      action_plugin: etcdops.etcd.etcdops
    etcd_service:
      action_plugin: etcdops.etcd.etcdops
    etcd_snapshot:
      action_plugin: etcdops.etcd.etcdops
    etcd_snapshot_info:
      action_plugin: etcdops.etcd.etcdops
    etcd_snapshot_prune:
      action_plugin: etcdops.etcd.etcdops
    etcd_timer:
      action_plugin: etcdops.etcd.etcdops
requires_ansible: '>=2.16.0'
