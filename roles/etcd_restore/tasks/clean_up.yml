---
- name: Restore | Remove the scratch copies
  vars:
    ansible_become: false
  ansible.builtin.file:
    path: "{{ item.path }}"
    state: absent
  delegate_to: "{{ item.host }}"
  loop:
    - {host: "{{ inventory_hostname }}", path: "{{ etcd_restore_inbox.path | default('') }}"}
    - {host: localhost, path: "{{ etcd_restore_relay.path | default('') }}"}
  when: item.path | length > 0
  check_mode: false
  changed_when: false
  diff: false
