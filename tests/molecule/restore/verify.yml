---
- name: Verify
  hosts: localhost
  gather_facts: false
  tasks:
    - name: The last host serves the snapshot from S3, above the revision that clients saw, and two new hosts join it
      ansible.builtin.shell: |
        set -exo pipefail
        test "$(hosts.sh etcdctl 3 get kept --print-value-only)" = saved
        test "$(hosts.sh etcdctl 3 get kept --write-out=fields | awk '/"Revision"/ {print $3}')" -gt 1000000000
        hosts.sh run 3 sh -ec 'ls /var/lib/etcd/.etcdops-previous-*/member/snap/db /etc/kubernetes/manifests/kube-apiserver.yaml'
        export INVENTORY=rebuilt.ini
        play.sh passes add_member '' -e node=node4,node5
        test "$(hosts.sh etcdctl 4 member list | grep -c false)" = 3
      args:
        executable: bash
      changed_when: false

    - name: Two are lost again, and the survivor alone has the newest data
      ansible.builtin.shell: |
        set -exo pipefail
        export INVENTORY=rebuilt.ini
        play.sh rests restore 'The cluster has quorum' -e etcd_restore_src=survivor
        hosts.sh etcdctl 4 put kept newest
        hosts.sh poweroff 3
        hosts.sh poweroff 5
        hosts.sh spare host 6 7
        export INVENTORY=rebuilt-again.ini
        play.sh fails restore 'name the hosts that are left' -e etcd_restore_src=survivor
        play.sh passes restore '0 revisions would be lost' -e etcd_restore_src=survivor -e etcd_restore_hosts=node4,node6,node7
        for n in 4 6 7; do test "$(hosts.sh etcdctl $n get kept --print-value-only) $(hosts.sh etcdctl $n member list | wc -l)" = "newest 3"; done
      args:
        executable: bash
      changed_when: false

    - name: A file on the controller is refused if it is cut, with nothing stopped, and restored if it is whole
      ansible.builtin.shell: |
        set -exo pipefail
        export INVENTORY=rebuilt-again.ini
        left=(-e etcd_restore_hosts=node4,node6,node7)
        whole=$(ls "$LAB"/s3/backups/etcd-snapshot_*)
        head -c 300 "$whole" >"$LAB/cut.db"
        before=$(hosts.sh run 4 systemctl show --property=MainPID etcd)
        play.sh fails restore 'cut short' -e "etcd_restore_src=$LAB/cut.db" "${left[@]}"
        test "$(hosts.sh run 4 systemctl show --property=MainPID etcd)" = "$before"
        seen=$(hosts.sh etcdctl 4 get kept --write-out=fields | awk '/"Revision"/ {print $3}')
        play.sh passes restore '' -e "etcd_restore_src=$whole" "${left[@]}"
        test "$(hosts.sh etcdctl 6 get kept --print-value-only)" = saved
        test "$(hosts.sh etcdctl 6 get kept --write-out=fields | awk '/"Revision"/ {print $3}')" -gt "$seen"
        test -z "$(for n in 4 6 7; do hosts.sh run $n find /var/tmp -name 'etcdops-restore-*'; done)"
      args:
        executable: bash
      changed_when: false

    - name: The drill runs on demand, and from its timer
      ansible.builtin.shell: |
        set -exo pipefail
        export INVENTORY=rebuilt-again.ini
        play.sh rests restore_drill '1 key' --limit node4 -e etcd_restore_expect_prefixes=kep
        play.sh passes schedule_snapshots '' --limit node4 -e etcd_snapshot_drill_schedule=weekly -e etcd_snapshot_metrics_file=/var/lib/metrics/etcd.prom
        hosts.sh run 4 sh -ec 'systemctl start etcdops-drill; grep -x "etcdops_drill_keys 1" /var/lib/metrics/etcd.prom'
      args:
        executable: bash
      changed_when: false
