---
- name: Join | Add a learner, start it, and promote it
  vars:
    etcdops_avoid: "{{ etcd_member_join_newcomers }}"
  etcd_member_join:
    options: "{{ etcdops_connection | combine(etcd_member_join_arguments) }}"
    # In check mode the member that is replaced has not really left.
    preflight_only: "{{ ansible_check_mode and etcd_member_join_is_replacing | default(false) }}"
  loop: "{{ etcdops_instances }}"
  loop_control:
    loop_var: etcdops_instance
