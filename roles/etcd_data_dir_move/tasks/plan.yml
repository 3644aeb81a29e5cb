---
- name: Move data | Take part, and discover this host
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: begin
  vars:
    etcdops_job: etcd_data_dir_move
    etcdops_ask: ["{{ inventory_hostname }}"]

- name: Move data | Find the data, and check the destination and quorum
  etcd_data_dir_move:
    options: "{{ etcdops_connection | combine(etcd_data_dir_move_arguments) }}"
  loop: "{{ etcdops_instances }}"
  loop_control:
    loop_var: etcdops_instance
  check_mode: true
  changed_when: false
  register: etcd_data_dir_move_plan
  ignore_errors: true

- name: Move data | Take a place in the order
  ansible.builtin.set_fact:
    etcd_data_dir_move_place:
      host: "{{ inventory_hostname }}"
      needed: "{{ etcd_data_dir_move_steps | length > 0 }}"
      rank: >-
        {{ 'a-interrupted' if etcd_data_dir_move_steps | selectattr('was_held') | list
           else 'c-leader' if etcd_data_dir_move_plan.results[0].was_leader | default(false) else 'b-follower' }}

# Quorum is short while an interrupted member is down. That one goes first, and each turn checks quorum again.
- name: Move data | Require a plan
  ansible.builtin.assert:
    that: >-
      item is not failed or (item.needed is defined and 'a-interrupted' in
      etcdops_enlisted.etcd_data_dir_move | map('extract', hostvars, ['etcd_data_dir_move_place', 'rank']))
    fail_msg: "{{ item.msg }}"
    quiet: true
  loop: "{{ etcd_data_dir_move_plan.results }}"
  loop_control:
    label: "{{ item.etcdops_instance }}"
