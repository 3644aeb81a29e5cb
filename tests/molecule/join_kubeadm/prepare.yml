---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Boot a kubeadm member with a spare host, and a kubespray member with both clusters and a spare host
      ansible.builtin.shell: |
        set -e
        hosts.sh cluster kubeadm 1
        hosts.sh spare kubeadm 2
        hosts.sh cluster events 21
        hosts.sh spare events 22
        hosts.sh fingerprint >"$LAB/fingerprint"
      changed_when: true
