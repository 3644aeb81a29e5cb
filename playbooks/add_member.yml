---
# ansible-playbook -i INVENTORY etcdops.etcd.add_member -e node=NAME[,NAME]
- name: Check the command line
  ansible.builtin.import_playbook: common/require_node.yml

- name: Add etcd members
  hosts: "{{ node | default('!all', true) }}"
  gather_facts: false
  become: true
  any_errors_fatal: true
  roles:
    - etcd_member_join
