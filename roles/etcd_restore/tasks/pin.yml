---
- name: Restore | Require one source
  ansible.builtin.assert:
    that:
      - etcd_restore_candidates | length > 0 or (etcd_restore_src not in ['latest', 'survivor'] and etcd_restore_src is file)
      - etcd_restore_src in ['latest', 'survivor'] or etcd_restore_candidates | map(attribute='sha256') | unique | length < 2
    fail_msg: >-
      {{ 'The hosts have different files at that path: set etcd_restore_src_host.' if etcd_restore_candidates
         else 'No host has data that can be read: restore from a snapshot.' if etcd_restore_from_survivor | bool
         else 'Neither a host nor the controller has the snapshot ' ~ etcd_restore_src ~ '.' }}
    quiet: true

- name: Restore | Copy it to the hosts that lack it
  ansible.builtin.include_tasks: copy.yml
  when: etcd_restore_lacking | length > 0 and not etcd_restore_is_on_s3 | bool

- name: Restore | Verify it there, with the free space and etcd's version
  etcd_restore_info:
    options: "{{ etcd_restore_arguments }}"
    src: "{{ etcd_restore_chosen.src if etcd_restore_is_on_s3 | bool else etcd_restore_inbox.path ~ '/' ~ etcd_restore_copy_name }}"
    sha256: "{{ etcd_restore_chosen.sha256 or omit }}"
  register: etcd_restore_verified
  when: inventory_hostname in etcd_restore_lacking

- name: Restore | Share the result
  ansible.builtin.set_fact:
    etcd_restore_check: "{{ etcd_restore_verified }}"
  when: etcd_restore_verified is not skipped

- name: Restore | Require that every host has the same good snapshot
  ansible.builtin.assert:
    that: etcd_restore_checks | map(attribute='sha256') | unique | list | length == 1 and etcd_restore_checks | map(attribute='found') is all
    fail_msg: Not every host has verified the snapshot, so nothing was stopped.
    quiet: true
