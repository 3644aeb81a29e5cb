---
# ansible-playbook -i INVENTORY etcdops.etcd.remove_member -e node=NAME[,NAME]
- name: Check the command line
  ansible.builtin.import_playbook: common/require_node.yml

- name: Remove etcd members
  hosts: "{{ node | default('!all', true) }}"
  gather_facts: false
  become: true
  any_errors_fatal: true
  tasks:
    - name: Plan
      ansible.builtin.import_role:
        name: etcd_member_remove
        tasks_from: plan

    - name: Confirm
      ansible.builtin.import_role:
        name: etcdops
        tasks_from: confirm
      vars:
        etcdops_plan: "{{ etcd_member_remove_summary }}"

    - name: Remove
      ansible.builtin.import_role:
        name: etcd_member_remove
        tasks_from: apply

    - name: Stop
      ansible.builtin.import_role:
        name: etcd_member_remove
        tasks_from: stop
