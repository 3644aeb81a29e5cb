---
- name: Restore | Require that every host passed the checks
  ansible.builtin.import_tasks: all_present.yml

- name: Restore | Stop and restore
  when: etcd_restore_settled.needed | default(false)
  block:
    - name: Restore | Stop the API servers
      ansible.builtin.import_tasks: api_servers.yml
      vars:
        etcd_restore_api_state: stopped

    - name: Restore | Stop etcd
      etcd_service:
        state: stopped
        hold: "{{ etcd_restore_is_target }}"
        enabled: "{{ omit if etcd_restore_is_target | bool else false }}"
      when: etcd_restore_is_reachable | bool

    - name: Restore | Require that every member has stopped
      ansible.builtin.import_tasks: all_present.yml

    - name: Restore | Set the old data aside, and restore
      etcd_restore:
        options: "{{ etcd_restore_arguments }}"
        src: "{{ etcd_restore_check.src }}"
        sha256: "{{ etcd_restore_check.sha256 }}"
        data_dir: "{{ etcd_restore_check.data_dir }}"
        wal_dir: "{{ etcd_restore_check.wal_dir }}"
        member_name: "{{ etcd_restore_check.member_name }}"
        peer_urls: "{{ etcd_restore_check.peer_urls }}"
        initial_cluster: "{{ etcd_restore_settled.initial_cluster }}"
        bump_revision: "{{ etcd_restore_settled.bump_revision }}"
        replace: true
        force: "{{ etcd_restore_force | default(false) }}"
      register: etcd_restore_result
      # In check mode etcd still runs, and the module would refuse that.
      when: etcd_restore_is_target | bool and not ansible_check_mode

    - name: Restore | Say where the old data is
      ansible.builtin.debug:
        msg: "The old data is in {{ etcd_restore_result.previous_data_dir }}."
      when: etcd_restore_result.previous_data_dir | default('', true) | length > 0

    - name: Restore | Require that every member is restored
      ansible.builtin.import_tasks: all_present.yml

# These also finish a run that failed after the restore itself.
- name: Restore | Start etcd
  etcd_service:
    state: started
    enabled: true
  when: etcd_restore_is_target | bool and not etcd_restore_chosen.has_quorum

- name: Restore | Wait for every member
  vars:
    etcdops_avoid: "{{ etcdops_group | difference(etcd_restore_targets) }}"
  etcd_health:
    options: "{{ etcdops_connection }}"
    require: "{{ 'all' if etcd_restore_settled.needed | default(false) else 'quorum' }}"
    wait: "{{ etcd_restore_wait | default('5m') }}"
  when: etcd_restore_is_first | bool and not ansible_check_mode

- name: Restore | Start the API servers
  ansible.builtin.import_tasks: api_servers.yml
  vars:
    etcd_restore_api_state: started
