---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Boot five hosts with both of kubespray's clusters and some backups, and cut the first one's power
      ansible.builtin.shell: |
        set -e
        hosts.sh cluster events 1 2 21 22 23
        hosts.sh run 21 sh -c 'cd /var/backups
          for d in 1 2 3 4; do mkdir etcd-2025-01-0${d}_00:00:00; echo data >etcd-2025-01-0${d}_00:00:00/snapshot.db; done; mkdir etcd-my-notes'
        hosts.sh poweroff 1
        hosts.sh fingerprint >"$LAB/fingerprint"
      changed_when: true
