---
etcd:
  hosts:
    node1: {ansible_host: 10.20.0.1, ip: 10.20.0.1}
    node2: {ansible_host: 10.20.0.2, ip: 10.20.0.2}
    node3: {ansible_host: 10.20.0.3, ip: 10.20.0.3}
