---
# Runs tasks/turn.yml of the role etcdops_job on each host of etcdops_order, one after another.
# `throttle` would keep neither the order nor the others back after a failure.
- name: Turns | Start the count
  ansible.builtin.set_fact:
    etcdops_turn_is_over: false

- name: Turns | Go through the hosts
  ansible.builtin.include_tasks: turn.yml
  loop: "{{ etcdops_order }}"
  loop_control:
    loop_var: etcdops_whose_turn
    index_var: etcdops_turn_number
