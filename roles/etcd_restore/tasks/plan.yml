---
- name: Restore | Take part, and discover this host
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: begin
  vars:
    etcdops_job: etcd_restore
    etcdops_ask: ["{{ inventory_hostname }}"]

- name: Restore | Require a source, and every host
  ansible.builtin.assert:
    that: item.holds
    fail_msg: "{{ item.otherwise }}"
    quiet: true
  loop:
    - holds: "{{ etcd_restore_src | default('') | length > 0 }}"
      otherwise: Set etcd_restore_src to a path, an s3:// URL, latest or survivor.
    - holds: "{{ etcd_restore_targets | length > 0 and (etcdops_group + etcd_restore_targets) | difference(etcdops_enlisted.etcd_restore) | length == 0 }}"
      otherwise: A restore must run on every etcd host, without --limit, and etcd_restore_hosts must name some of those.
    - holds: "{{ etcd_restore_is_reachable | bool or not etcd_restore_is_target | bool }}"
      otherwise: This host cannot be reached. If it is lost, name the hosts that are left in etcd_restore_hosts.
  loop_control:
    label: ""

- name: Restore | Require that every host passed
  ansible.builtin.import_tasks: all_present.yml

- name: Restore | Look for the snapshot, and at this host's own data
  etcd_restore_info:
    options: "{{ etcd_restore_arguments }}"
    src: "{{ '' if etcd_restore_src == 'survivor' or etcd_restore_src_host | default(inventory_hostname) != inventory_hostname else etcd_restore_src }}"
    missing_ok: true
  register: etcd_restore_looked
  when: etcd_restore_is_reachable | bool

- name: Restore | Share the findings
  ansible.builtin.set_fact:
    etcd_restore_survey: "{{ {} if etcd_restore_looked is skipped else etcd_restore_looked | combine({'host': inventory_hostname}) }}"
    etcd_restore_check: "{{ etcd_restore_looked | combine({'host': inventory_hostname}) }}"
    etcd_restore_settled: {}

- name: Restore | Require that no host refused
  ansible.builtin.import_tasks: all_present.yml

- name: Restore | Choose the source
  etcd_restore_plan:
    options: "{{ etcd_restore_plan_arguments }}"
  delegate_to: "{{ etcd_restore_targets | first }}"
  register: etcd_restore_chosen

- name: Restore | Bring one and the same snapshot to every host
  ansible.builtin.include_tasks: pin.yml
  when: not etcd_restore_chosen.has_quorum

- name: Restore | Say why nothing is restored
  ansible.builtin.debug:
    msg: "{{ etcd_restore_chosen.msg }}"
  when: etcd_restore_chosen.has_quorum and etcd_restore_is_first | bool
