---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Boot three clusters of one member, each installed in another way
      ansible.builtin.shell: |
        set -e
        hosts.sh cluster microshift 1
        hosts.sh cluster kubeadm 2
        hosts.sh cluster yaml 3
        hosts.sh etcdctl 2 put kept pod
        hosts.sh etcdctl 3 put kept yaml
        hosts.sh fingerprint >"$LAB/fingerprint"
      changed_when: true
