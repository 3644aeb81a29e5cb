---
etcd_member_remove_leavers: "{{ etcdops_enlisted.etcd_member_remove | default([]) | select('in', etcdops_hosts) | list }}"

etcd_member_remove_id_variable: "etcd_member_remove_{{ 'events_id' if etcdops_instance == 'events' else 'id' }}"

etcd_member_remove_steps: >-
  {{ etcd_member_remove_plan.results | default([]) | selectattr('member', 'defined') | selectattr('member') | list }}

etcd_member_remove_summary: "{{ etcd_member_remove_steps | map(attribute='msg') | list }}"
