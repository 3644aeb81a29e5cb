---
# ansible-playbook -i INVENTORY etcdops.etcd.reset -e node=NAME[,NAME]
- name: Check the command line
  ansible.builtin.import_playbook: common/require_node.yml

- name: Reset etcd
  hosts: "{{ node | default('!all', true) }}"
  gather_facts: false
  become: true
  any_errors_fatal: true
  tasks:
    - name: Plan
      ansible.builtin.import_role:
        name: etcd_reset
        tasks_from: plan

    - name: Confirm
      ansible.builtin.import_role:
        name: etcdops
        tasks_from: confirm
      vars:
        etcdops_plan: "{{ etcd_reset_summary }}"

    - name: Reset
      ansible.builtin.import_role:
        name: etcd_reset
        tasks_from: apply
