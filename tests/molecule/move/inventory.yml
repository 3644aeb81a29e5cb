---
etcd:
  hosts:
    # The inventory names the destination for this one alone, so the others get a bind.
    node1: {ansible_host: 10.20.0.1, ip: 10.20.0.1, etcd_data_dir: /mnt/fast/etcd 1, etcd_events_data_dir: /mnt/fast/events}
    node2: {ansible_host: 10.20.0.2, ip: 10.20.0.2, etcd_data_dir_move_to: /mnt/fast/etcd 100%}
    node3: {ansible_host: 10.20.0.3, ip: 10.20.0.3, etcd_data_dir_move_to: /mnt/fast/etcd}
  vars:
    etcd_events_cluster_enabled: true
    etcd_data_dir_move_require_mount: true
    skip_confirmation: true
