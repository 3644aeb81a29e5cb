---
# ansible-playbook -i INVENTORY etcdops.etcd.add_member -e node=NAME[,NAME]
- name: Check the command line
  hosts: all
  gather_facts: false
  tasks:
    - name: Require node
      ansible.builtin.import_role:
        name: etcdops
        tasks_from: require_node

- name: Add etcd members
  hosts: "{{ node | default('!all', true) }}"
  gather_facts: false
  become: true
  any_errors_fatal: true
  roles:
    - etcd_member_join
