---
# Only the hosts that run the role are leaving: a play may hold others, and skip the role on them.
etcd_member_remove_leavers: >-
  {{ ansible_play_hosts | map('extract', hostvars) | selectattr('etcd_member_remove_leaving', 'defined')
     | selectattr('etcd_member_remove_leaving') | map(attribute='inventory_hostname') | select('in', etcdops_hosts) | list }}

etcd_member_remove_id_variable: "etcd_member_remove_{{ 'events_id' if etcdops_instance == 'events' else 'id' }}"

etcd_member_remove_steps: >-
  {{ etcd_member_remove_plan.results | default([]) | selectattr('member', 'defined') | selectattr('member') | list }}

etcd_member_remove_summary: "{{ etcd_member_remove_steps | map(attribute='msg') | list }}"
