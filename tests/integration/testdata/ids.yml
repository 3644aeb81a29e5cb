---
- name: Pass IDs through Ansible
  hosts: localhost
  gather_facts: false
  tasks:
    - name: List
      etcd_member_info:
        endpoints: "{{ endpoint }}"
      register: listing

    - name: Look each up again, and one that YAML reads as a number
      etcd_member_info:
        endpoints: "{{ endpoint }}"
        id: "{{ item }}"
      loop: "{{ listing.members | map(attribute='id') + [1234567890123456] }}"
      register: found

    - name: Compare
      ansible.builtin.assert:
        that: found.results | map(attribute='member.id') == ['1234567890123456', '12345678901e1234', 'fffffffffffffff7', '1234567890123456']
