---
- name: Defragment | Plan
  ansible.builtin.import_tasks: main.yml
  vars:
    etcd_defrag_planning: true
