---
etcd_member_remove_force: false
etcd_member_remove_stop_service: true
