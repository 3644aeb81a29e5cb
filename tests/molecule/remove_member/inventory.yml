---
etcd:
  hosts:
    node1: {ansible_host: 10.20.0.1}
    # Reached by another address than its member's, as through a gateway, and with no ip.
    node2: {ansible_host: "fd00::2"}
    node21: {ansible_host: 10.20.0.21, ip: 10.20.0.21}
    node22: {ansible_host: 10.20.0.22, access_ip: 10.20.0.22}
    node23: {ansible_host: 10.20.0.23}
  vars:
    etcd_events_cluster_enabled: true
    etcd_backup_retention_count: 2
    skip_confirmation: true
