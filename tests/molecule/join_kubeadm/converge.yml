---
- name: Grow to two
  ansible.builtin.import_playbook: etcdops.etcd.add_member
  vars:
    node: node2
