---
- name: Join | Take part, and discover the hosts
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: begin
  vars:
    etcdops_job: etcd_member_join

- name: Join | Check the certificates, the peer port and the cluster
  vars:
    etcdops_avoid: "{{ etcd_member_join_newcomers }}"
  etcd_member_join:
    options: "{{ etcdops_connection | combine(etcd_member_join_arguments) }}"
    # Each turn checks the member list, which the turns before it change. One host's learner may be in another's way until then.
    preflight_only: "{{ etcd_member_join_is_replacing | default(false) or etcdops_enlisted.etcd_member_join | length > 1 }}"
  loop: "{{ etcdops_instances }}"
  loop_control:
    loop_var: etcdops_instance
  check_mode: true
  changed_when: false
  register: etcd_member_join_plan

- name: Join | Note whether a learner of this host is waiting
  ansible.builtin.set_fact:
    etcd_member_join_place:
      host: "{{ inventory_hostname }}"
      is_new: "{{ etcd_member_join_plan.results | selectattr('member') | list | length == 0 }}"
