---
- name: Hosts | Take no more part
  ansible.builtin.import_tasks: enlist.yml
  vars:
    etcdops_takes_part: false
