---
- name: Remove two hosts
  ansible.builtin.import_playbook: etcdops.etcd.remove_member
  vars:
    node: node1,node2

- name: Prune by kubespray's variables
  hosts: node21,node22
  gather_facts: false
  become: true
  roles:
    - etcdops.etcd.etcd_snapshot_prune
