---
# Sets etcdops_hosts. Not run_once: under a role's `when`, a first host that is skipped would skip it for all.
- name: Discover | Ask the etcd hosts about themselves (a dead one is no error)
  etcd_service:
  delegate_to: "{{ etcdops_host }}"
  loop: "{{ etcdops_ask | default((etcdops_group + [inventory_hostname]) | unique) }}"
  loop_control:
    loop_var: etcdops_host
  register: etcdops_probe
  ignore_unreachable: true
  # Ansible ends such a play even on a host whose absence is ignored.
  any_errors_fatal: false
  failed_when: false
  # For one dead host Ansible would print every host's whole answer.
  no_log: true

- name: Discover | Name the hosts that did not answer
  vars:
    etcdops_silent: "{{ etcdops_probe.results | rejectattr('addresses', 'defined') | list }}"
  ansible.builtin.debug:
    msg: "{{ etcdops_silent | map(attribute='etcdops_host') | zip(etcdops_silent | map(attribute='msg', default='')) | map('join', ': ') | list }}"
  when: etcdops_silent | length > 0

- name: Discover | Read the inventory
  ansible.builtin.set_fact:
    etcdops_hosts: "{{ lookup('ansible.builtin.template', 'hosts.yml.j2') | from_yaml }}"
