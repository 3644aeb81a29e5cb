---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Boot three hosts with both of kubespray's clusters, and start a writer
      ansible.builtin.shell: |
        set -e
        hosts.sh cluster events 1 2 3
        hosts.sh write 1 2 3
        hosts.sh run 1 cp /etc/etcd.env /root/before.env
        hosts.sh fingerprint >"$LAB/fingerprint"
      changed_when: true
