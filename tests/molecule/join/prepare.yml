---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Boot one member and three spare hosts, and start a writer
      ansible.builtin.shell: |
        set -e
        export QUOTA=16000000
        hosts.sh cluster host 1
        hosts.sh spare host 2 3 4
        # A newcomer that was started too early is a cluster of its own, with data.
        hosts.sh run 3 systemctl start etcd
        hosts.sh write 1 2 3 4
        hosts.sh fingerprint >"$LAB/fingerprint"
      changed_when: true
