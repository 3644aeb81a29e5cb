---
- name: Grow to three
  ansible.builtin.import_playbook: etcdops.etcd.add_member
  vars:
    node: node2,node3
