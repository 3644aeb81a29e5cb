---
# A failed host stays in ansible_play_hosts until its `always` has run, so each host signs in instead.
- name: Restore | Sign in
  ansible.builtin.set_fact:
    etcd_restore_steps_passed: "{{ etcd_restore_steps_passed | default(0) | int + 1 }}"

- name: Restore | Go on only with all hosts
  ansible.builtin.assert:
    that: >-
      etcdops_enlisted.etcd_restore | map('extract', hostvars) | map(attribute='etcd_restore_steps_passed', default=0)
      | map('int') | unique | list | length == 1
    fail_msg: Another host has failed. Mend that, and run this again.
    quiet: true
