---
- name: Restore | Copy it to the hosts that lack it
  ansible.builtin.include_tasks: copy.yml
  when: etcd_restore_chosen.copy_name | length > 0

- name: Restore | Verify it there, with the free space and etcd's version
  etcd_restore_info:
    options: "{{ etcd_restore_arguments }}"
    src: "{{ etcd_restore_copy if etcd_restore_chosen.copy_name else etcd_restore_chosen.src }}"
    sha256: "{{ etcd_restore_chosen.sha256 or omit }}"
  register: etcd_restore_verified
  when: inventory_hostname in etcd_restore_chosen.lacking

- name: Restore | Share the result
  ansible.builtin.set_fact:
    etcd_restore_check: "{{ etcd_restore_verified | combine({'host': inventory_hostname}) }}"
  when: etcd_restore_verified is not skipped

- name: Restore | Settle the members and the revision
  etcd_restore_plan:
    options: "{{ etcd_restore_plan_arguments }}"
    checks: "{{ etcd_restore_targets | map('extract', hostvars, 'etcd_restore_check') | list }}"
  delegate_to: "{{ etcd_restore_targets | first }}"
  register: etcd_restore_settled
