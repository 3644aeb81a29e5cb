---
- name: Restore onto the host that is left
  ansible.builtin.import_playbook: etcdops.etcd.restore
  vars:
    etcd_restore_src: latest
    etcd_restore_hosts: node3
