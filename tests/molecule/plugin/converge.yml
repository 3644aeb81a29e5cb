---
- name: Converge
  hosts: node1
  gather_facts: false
  become: true
  tasks:
    - name: Prune
      etcdops.etcd.etcd_snapshot_prune:
        dir: /srv/s
        retention: 2
