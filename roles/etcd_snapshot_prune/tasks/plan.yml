---
- name: Prune snapshots | Plan
  ansible.builtin.import_tasks: main.yml
  vars:
    etcd_snapshot_prune_planning: true
