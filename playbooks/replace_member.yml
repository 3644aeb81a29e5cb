---
# ansible-playbook -i INVENTORY etcdops.etcd.replace_member -e node=NEW [-e old_node=OLD]
- name: Check the command line
  ansible.builtin.import_playbook: common/require_node.yml

- name: Replace etcd members
  hosts: "{{ [node | default('!all', true), old_node | default([])] | flatten }}"
  gather_facts: false
  become: true
  any_errors_fatal: true
  vars:
    is_new: "{{ inventory_hostname in query('ansible.builtin.inventory_hostnames', [node] | flatten | join(',')) }}"
    is_old: "{{ inventory_hostname in query('ansible.builtin.inventory_hostnames', [old_node | default(node)] | flatten | join(',')) }}"
    etcd_member_join_is_replacing: true
    etcd_member_remove_for_rejoin: "{{ is_new }}"
  tasks:
    - name: Check the newcomer before anything is removed
      ansible.builtin.import_role:
        name: etcd_member_join
        tasks_from: plan
      when: is_new

    - name: Plan the removal
      ansible.builtin.import_role:
        name: etcd_member_remove
        tasks_from: plan
      when: is_old

    - name: Confirm
      ansible.builtin.import_role:
        name: etcdops
        tasks_from: confirm
      vars:
        etcdops_plan: "{{ (etcd_member_remove_summary if is_old else []) + (etcd_member_join_summary if is_new else []) }}"

    - name: Remove
      ansible.builtin.import_role:
        name: etcd_member_remove
        tasks_from: apply
      when: is_old

    - name: Stop the old host
      ansible.builtin.import_role:
        name: etcd_member_remove
        tasks_from: stop
      when: is_old and not is_new

    - name: Join
      ansible.builtin.import_role:
        name: etcd_member_join
        tasks_from: apply
      when: is_new
