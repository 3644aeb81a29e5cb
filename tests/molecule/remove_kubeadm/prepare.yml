---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Boot three hosts with etcd as a static pod
      ansible.builtin.shell: |
        set -e
        hosts.sh cluster kubeadm 1 2 21
        hosts.sh fingerprint >"$LAB/fingerprint"
      changed_when: true
