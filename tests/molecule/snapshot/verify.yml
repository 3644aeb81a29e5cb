---
- name: Verify the timers
  hosts: localhost
  gather_facts: false
  tasks:
    - name: After a rename, exactly the newest two remain in both stores, beside the other cluster's
      ansible.builtin.shell: |
        set -exo pipefail
        names() { grep -o '_[a-z]*_[a-z]*_' | xargs; }
        on_disk() { hosts.sh run 1 ls -A '/var/backups/100% "odd" $HOME'; }
        holds() { [[ $(on_disk | names) == "$1" ]]; }
        await() { for _ in $(seq 200); do holds "$1" && return; sleep 0.2; done; hosts.sh run 1 journalctl -u etcdops-snapshot -n 9; false; }
        others="_other_zulu_ _other_zulu_ _other_zulu_"
        await "$others _ours_zulu_ _ours_zulu_"
        hosts.sh run 1 hostnamectl set-hostname alpha
        await "$others _ours_alpha_ _ours_alpha_"
        hosts.sh run 1 sh -c 'systemctl stop etcdops-snapshot.timer; while systemctl is-active etcdops-snapshot | grep -qx activating; do sleep 0.1; done'
        test "$(on_disk | names)" = "$others _ours_alpha_ _ours_alpha_"
        test "$(on_disk)" = "$(ls "$LAB/s3/backups/etcd")"
        hosts.sh run 1 journalctl -u etcdops-snapshot -o cat | grep '"snapshots"' | tail -n 1 | grep -qF "$(on_disk | tail -n 1)"
        test "$(hosts.sh run 1 grep -c 'last_attempt_success{.* 1$' /var/lib/node_exporter/etcd.prom)" = 2
      args: &bash
        executable: bash
      changed_when: false

    - name: The secret is in one file that only root reads, cron is translated, and a released configuration still runs
      ansible.builtin.shell: |
        set -exo pipefail
        holders=$(hosts.sh run 1 sh -c 'grep -rl "5ec7[e]7" /etc /home /root /tmp /var/log /run/log | xargs stat -c "%U %a %n"')
        test "$holders" = "root 600 /etc/etcdops/etcdops-snapshot.json"
        hosts.sh run 2 grep -xF -e 'OnCalendar=*-*-* *:*:00' -e RandomizedDelaySec=15000ms /etc/systemd/system/etcdops-snapshot.timer | wc -l | grep -x 2
        hosts.sh run 2 sh -c 'printf %s "$0" >/etc/etcdops/etcdops-snapshot.json' "$(cat timer-v1.json)"
        hosts.sh run 2 sh -c 'systemctl start etcdops-snapshot; systemctl start etcdops-snapshot; ls /var/backups/etcdops/from-format-1_*'
      args: *bash
      changed_when: false

- name: Refuse bad schedules, and remove the timer
  hosts: node1
  gather_facts: false
  become: true
  tasks:
    - name: Try what systemd cannot read, and what never comes due
      etcdops.etcd.etcd_timer:
        name: bad
        schedule: "{{ item }}"
        arguments: {dir: /srv/never}
      loop: [sometimes, 0 0 30 2 *]
      register: refused
      failed_when: refused.changed or not refused.msg.startswith('schedule')

    - name: Remove the timer
      ansible.builtin.include_role:
        name: etcdops.etcd.etcd_snapshot
      vars:
        etcd_snapshot_schedule_state: absent

- name: Remove the other host from the cluster
  ansible.builtin.import_playbook: etcdops.etcd.remove_member
  vars:
    node: node2

- name: Verify the removals
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Only the snapshots remain
      ansible.builtin.shell: |
        set -ex
        for n in 1 2; do
          test -z "$(hosts.sh run $n find /etc /usr/local/bin /srv -name '*etcdops*' -o -name never)"
          test -z "$(hosts.sh run $n systemctl list-units --all --no-legend 'etcdops*')"
          test -n "$(hosts.sh run $n find /var/backups -name '*_ours_*')"
        done
      changed_when: false
