---
- name: Defragment | Elect one host
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: elect
  vars:
    etcdops_job: etcd_defrag

- name: Defragment | {{ 'Plan' if etcd_defrag_planning | default(false) else 'Go through the members' }}
  vars:
    etcdops_via: "{{ etcdops_survivor }}"
    etcdops_prefix: etcd_defrag_
    etcdops_names: "{{ etcd_defrag_option_names }}"
  etcd_defrag:
    options: "{{ etcdops_connection | combine(etcdops_options) }}"
  delegate_to: "{{ etcdops_delegate }}"
  loop: "{{ etcdops_instances }}"
  loop_control:
    loop_var: etcdops_instance
  check_mode: "{{ ansible_check_mode or etcd_defrag_planning | default(false) }}"
  changed_when: etcd_defrag_result.changed | default(false) and not etcd_defrag_planning | default(false)
  register: etcd_defrag_result
  when: etcdops_is_elected | bool
