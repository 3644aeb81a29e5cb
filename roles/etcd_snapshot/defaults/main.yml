---
etcd_snapshot_schedule_state: present
