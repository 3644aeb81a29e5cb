---
- name: Follow the manual
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Run its commands
      ansible.builtin.command: python3 follow.py
      changed_when: true
