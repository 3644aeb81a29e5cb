---
- name: Remove member | Take part, and discover the hosts
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: begin
  vars:
    etcdops_job: etcd_member_remove

- name: Remove member | Plan through a survivor
  vars:
    etcdops_avoid: "{{ etcd_member_remove_leavers }}"
  block:
    - name: Remove member | Find a survivor
      ansible.builtin.import_role:
        name: etcdops
        tasks_from: survivor

    - name: Remove member | Find the member, and check quorum without it
      vars:
        etcdops_via: "{{ etcdops_survivor }}"
      etcd_member:
        options: "{{ etcdops_connection }}"
        state: absent
        inventory: "{{ etcdops_inventory }}"
        inventory_host: "{{ inventory_hostname }}"
        id: "{{ (etcd_member_remove_events_id if etcdops_instance == 'events' else etcd_member_remove_id) | default(omit) }}"
        id_variable: "{{ etcd_member_remove_id_variable }}"
        also_leaving: "{{ [] if etcd_member_remove_for_rejoin | default(false) else etcdops_avoid }}"
        only_if_unhealthy: "{{ etcd_member_remove_for_rejoin | default(false) }}"
        force: "{{ etcd_member_remove_force }}"
      delegate_to: "{{ etcdops_delegate }}"
      loop: "{{ etcdops_instances }}"
      loop_control:
        loop_var: etcdops_instance
      check_mode: true
      changed_when: false
      register: etcd_member_remove_plan
