---
- name: Move data | Go one member at a time
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: in_turns
  vars:
    etcdops_job: etcd_data_dir_move
    etcdops_order: "{{ etcd_data_dir_move_order }}"

- name: Move data | Leave
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: leave
  vars:
    etcdops_job: etcd_data_dir_move
