---
- name: Reset | Take part, and discover the hosts
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: begin
  vars:
    etcdops_job: etcd_reset

- name: Reset | Find the data, and check that no cluster needs it
  etcd_reset:
    options: "{{ etcdops_connection | combine(etcd_reset_arguments) }}"
    inventory: "{{ etcdops_inventory }}"
    inventory_host: "{{ inventory_hostname }}"
    also_resetting: "{{ etcdops_enlisted.etcd_reset }}"
    force: "{{ etcd_reset_force }}"
  loop: "{{ etcdops_instances }}"
  loop_control:
    loop_var: etcdops_instance
  check_mode: true
  changed_when: false
  register: etcd_reset_plan

- name: Reset | Find the timers
  etcd_timer:
    state: absent
    bin_dir: "{{ bin_dir | default(omit) }}"
  check_mode: true
  changed_when: false
  register: etcd_reset_timers
