---
# Generated from the Go declarations by `make docs`. Do not edit.
action_groups:
  all:
    - etcd_member
    - etcd_member_info
    - etcd_service
    - etcd_snapshot_prune
  etcd:
    - etcd_member
    - etcd_member_info
  snapshots:
    - etcd_snapshot_prune
plugin_routing:
  modules:
    etcd_member:
      action_plugin: etcdops.etcd.etcdops
    etcd_member_info:
      action_plugin: etcdops.etcd.etcdops
    etcd_service:
      action_plugin: etcdops.etcd.etcdops
    etcd_snapshot_prune:
      action_plugin: etcdops.etcd.etcdops
requires_ansible: '>=2.16.0'
