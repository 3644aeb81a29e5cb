---
- name: Restore | Have the API servers {{ etcd_restore_api_state }}
  etcd_service:
    instance: kube-apiserver
    state: "{{ etcd_restore_api_state }}"
  delegate_to: "{{ item }}"
  loop: "{{ groups['kube_control_plane'] | default([]) or etcdops_group }}"
  register: etcd_restore_api_servers
  # A lost control plane host is no reason to give up.
  ignore_unreachable: true
  any_errors_fatal: false
  when: etcd_restore_is_first | bool

- name: Restore | Require that every host is still in the run
  ansible.builtin.import_tasks: all_present.yml
