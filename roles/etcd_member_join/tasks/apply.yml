---
- name: Join | Go one host at a time, and first with one that was interrupted
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: in_turns
  vars:
    etcdops_job: etcd_member_join
    etcdops_order: >-
      {{ etcdops_enlisted.etcd_member_join | select('in', ansible_play_hosts) | map('extract', hostvars, 'etcd_member_join_place')
         | sort(attribute='is_new') | map(attribute='host') | list }}

- name: Join | Leave
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: leave
  vars:
    etcdops_job: etcd_member_join
