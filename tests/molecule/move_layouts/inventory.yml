---
etcd:
  hosts:
    node1: {ansible_host: 10.20.0.1}
    node2: {ansible_host: 10.20.0.2, etcd_data_dir: /mnt/fast/etcd}
    node3: {ansible_host: 10.20.0.3, etcd_data_dir: /srv/etcd}
  vars:
    skip_confirmation: true
