---
- name: See that --check --diff changed nothing
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Compare with the state that prepare.yml recorded
      ansible.builtin.shell: set -o pipefail; hosts.sh fingerprint | diff "$LAB/fingerprint" -
      args:
        executable: bash
      changed_when: false
