---
- name: Check the command line
  hosts: all
  gather_facts: false
  tasks:
    - name: Require node
      ansible.builtin.import_role:
        name: etcdops
        tasks_from: require_node
