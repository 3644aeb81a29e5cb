---
# How a job starts on each of its hosts. It ends with leave.yml.
- name: Hosts | Take part
  ansible.builtin.import_tasks: enlist.yml

- name: Hosts | Discover
  ansible.builtin.import_tasks: discover.yml
