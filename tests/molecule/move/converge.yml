---
- name: Move
  ansible.builtin.import_playbook: etcdops.etcd.move_data_dir
