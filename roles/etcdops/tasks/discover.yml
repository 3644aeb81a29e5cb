---
# Sets etcdops_hosts. Not run_once: under a role's `when`, a first host that is skipped would skip it for all.
- name: Discover | Ask the etcd hosts about themselves (a dead one is no error)
  etcd_service:
  delegate_to: "{{ etcdops_host }}"
  loop: "{{ etcdops_ask | default(etcdops_host_names) }}"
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
  etcd_inventory:
    hosts: "{{ etcdops_known }}"
    defaults:
      etcd_deployment_type: "{{ etcd_deployment_type | default('') }}"
      etcd_cert_dir: "{{ etcd_cert_dir | default('') }}"
      etcd_config_dir: "{{ etcd_config_dir | default('') }}"
      kube_cert_dir: "{{ kube_cert_dir | default('') }}"
      kube_config_dir: "{{ kube_config_dir | default('') }}"
      etcd_access_addresses: "{{ [etcd_access_addresses | default('', true)] | flatten | join(',') }}"
      etcd_events_access_addresses: "{{ [etcd_events_access_addresses | default('', true)] | flatten | join(',') if 'events' in etcdops_instances else '' }}"
  delegate_to: "{{ etcdops_answered | first | default(inventory_hostname) }}"
  register: etcdops_read
  when: etcdops_answered | length > 0

- name: Discover | Note the hosts
  ansible.builtin.set_fact:
    etcdops_hosts: "{{ etcdops_read.hosts | default(dict(etcdops_host_names | product([etcdops_unknown_host]))) }}"
