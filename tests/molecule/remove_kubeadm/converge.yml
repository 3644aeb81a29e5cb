---
- name: Remove the first host
  ansible.builtin.import_playbook: etcdops.etcd.remove_member
  vars:
    node: node1
