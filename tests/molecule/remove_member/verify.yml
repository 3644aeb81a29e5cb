---
- name: Verify
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Exactly two hosts have left both clusters, etcd is off on the live one, and the newest backups remain
      ansible.builtin.shell: |
        set -exo pipefail
        names() { hosts.sh etcdctl 21 member list | cut -d, -f3 | sort | xargs; }
        test "$(names)" = "etcd21 etcd22 etcd23"
        test "$(PORT=2383 names)" = "etcd21-events etcd22-events etcd23-events"
        test "$(hosts.sh run 2 systemctl is-enabled etcd etcd-events | xargs)" = "disabled disabled"
        test "$(hosts.sh run 2 systemctl show --value --property=MainPID etcd etcd-events | xargs)" = "0 0"
        hosts.sh run 2 test -s /var/lib/etcd/member/snap/db
        test "$(hosts.sh run 21 ls /var/backups | xargs)" = "etcd-2025-01-03_00:00:00 etcd-2025-01-04_00:00:00 etcd-my-notes"
      args:
        executable: bash
      changed_when: false
