---
etcd:
  hosts:
    node1: {ansible_host: 10.20.0.1}
    node2: {ansible_host: 10.20.0.2}
    node21: {ansible_host: 10.20.0.21}
  vars:
    etcd_deployment_type: kubeadm
    skip_confirmation: true
