---
etcd_reset_snapshots: false
etcd_reset_force: false
