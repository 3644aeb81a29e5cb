---
- name: Remove member | Remove the planned member, if it is {{ 'up' if etcd_member_remove_healthy else 'down' }}
  vars:
    etcdops_via: "{{ etcdops_survivor }}"
    etcdops_avoid: "{{ etcd_member_remove_leavers }}"
    etcdops_instance: "{{ etcd_member_remove_step.etcdops_instance }}"
  etcd_member:
    options: "{{ etcdops_connection }}"
    state: absent
    id: "{{ etcd_member_remove_step.member.id }}"
    cluster_id: "{{ etcd_member_remove_step.cluster_id }}"
    inventory: "{{ etcdops_inventory }}"
    also_leaving: "{{ [] if etcd_member_remove_for_rejoin | default(false) else etcdops_avoid }}"
    force: "{{ etcd_member_remove_force }}"
  delegate_to: "{{ etcdops_delegate }}"
  loop: "{{ etcd_member_remove_steps | selectattr('was_healthy', '==', etcd_member_remove_healthy) | list }}"
  loop_control:
    loop_var: etcd_member_remove_step
    label: "{{ etcd_member_remove_step.member.id }}"
  throttle: 1
