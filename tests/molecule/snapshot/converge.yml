---
- name: Schedule
  ansible.builtin.import_playbook: etcdops.etcd.schedule_snapshots
