---
- name: Turns | Take the turn of {{ etcdops_whose_turn }}
  when: inventory_hostname == etcdops_whose_turn
  block:
    - name: Turns | Require that the earlier hosts succeeded
      ansible.builtin.assert:
        that: etcdops_order[:etcdops_turn_number] | map('extract', hostvars, 'etcdops_turn_is_over') is all
        fail_msg: An earlier host did not finish its turn, so this one is left as it is.
        quiet: true

    - name: Turns | Do the work
      ansible.builtin.include_role:
        name: "{{ etcdops_job }}"
        tasks_from: turn

    - name: Turns | End the turn
      ansible.builtin.set_fact:
        etcdops_turn_is_over: true
