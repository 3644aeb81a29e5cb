---
- name: Verify
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Only the path changed in the one configuration, and the others have a bind
      ansible.builtin.shell: |
        set -exo pipefail
        test "$(hosts.sh run 1 diff /root/before.env /etc/etcd.env | grep '^[<>]')" = $'< ETCD_DATA_DIR=/var/lib/etcd\n> ETCD_DATA_DIR="/mnt/fast/etcd 1"'
        hosts.sh run 1 sh -ec 'test "$(stat -c %a /etc/etcd.env)" = 640; ! ls -d /var/lib/etcd /var/lib/etcd-events; ls /mnt/fast/events/member'
        hosts.sh run 2 test /var/lib/etcd/member -ef '/mnt/fast/etcd 100%/member' -a /var/lib/etcd-events -ef '/mnt/fast/etcd 100%-events'
        hosts.sh run 2 grep -x ETCD_DATA_DIR=/var/lib/etcd /etc/etcd.env
      args:
        executable: bash
      changed_when: false

    - name: Without its disk etcd does not start, and after a power cut the bind holds
      ansible.builtin.shell: |
        set -exo pipefail
        hosts.sh poweroff 3
        mv "$LAB/node3/fast/etcd" "$LAB/unplugged"
        hosts.sh poweron 3
        hosts.sh run 3 sh -ec '! systemctl start etcd; test -z "$(ls -A /var/lib/etcd)"; test ! -e /mnt/fast/etcd'
        play.sh fails move_data_dir 'refusing to stop' --limit node2 -e etcd_data_dir_move_to=/mnt/fast/again
        hosts.sh poweroff 3
        mv "$LAB/unplugged" "$LAB/node3/fast/etcd"
        hosts.sh poweron 3
        play.sh rests health '3 of 3 members healthy' -e etcd_health_require=all -e etcd_health_wait=1m
      args:
        executable: bash
      changed_when: false

    - name: A member that does not come back is put back, and the others are left alone
      ansible.builtin.shell: |
        set -exo pipefail
        hosts.sh etcdctl "$(hosts.sh leader 1)" move-leader "$(hosts.sh etcdctl 1 member list | awk -F, '/etcd3/ {print $1}')"
        hosts.sh run 1 sh -ec 'mkdir /mnt/fast/barred /etc/systemd/system/etcd.service.d; cp /etc/etcd.env /root/before.env
          printf "[Service]\nReadOnlyPaths=/mnt/fast/barred\n" >/etc/systemd/system/etcd.service.d/barred.conf; systemctl daemon-reload'
        play.sh fails move_data_dir 'put back as it was' -e etcd_data_dir=/mnt/fast/barred/etcd -e etcd_data_dir_move_to=/mnt/fast/barred/etcd \
          -e '{"etcd_events_cluster_enabled": false}'
        hosts.sh run 1 sh -ec 'cmp /root/before.env /etc/etcd.env; test -z "$(ls -A /mnt/fast/barred)"; ls "/mnt/fast/etcd 1/member"'
        for n in 2 3; do hosts.sh run $n test ! -e /mnt/fast/barred; done
      args:
        executable: bash
      changed_when: false

    - name: A run that was cut off is finished, here by a second move of bound data
      ansible.builtin.shell: |
        set -exo pipefail
        hosts.sh run 2 sh -ec 'mkdir /etc/systemd/system/etcd.service.d; systemctl stop etcd
          printf "[Unit]\nAssertPathExists=/held-by-etcdops\n" >/etc/systemd/system/etcd.service.d/etcdops-hold.conf; systemctl daemon-reload'
        play.sh passes move_data_dir '' --limit node2,node3 -e etcd_data_dir_move_to=/mnt/fast/again -e '{"etcd_events_cluster_enabled": false}'
        hosts.sh run 2 sh -ec 'test /var/lib/etcd/member -ef /mnt/fast/again/member; test ! -e "/mnt/fast/etcd 100%"'
        hosts.sh acknowledged 1 2 3
      args:
        executable: bash
      changed_when: false

    - name: A member whose bind is not mounted is not replaced, as its new data would land beneath that
      ansible.builtin.shell: |
        set -exo pipefail
        hosts.sh run 2 systemctl stop var-lib-etcd.mount
        play.sh fails replace_member 'its bind is not mounted' -e node=node2
        hosts.sh run 2 systemctl start etcd
      args:
        executable: bash
      changed_when: false

    - name: One member is refused a reset, and all together are not
      ansible.builtin.shell: |
        set -exo pipefail
        play.sh fails reset 'is still member' -e node=node2
        play.sh passes reset 'Would stop etcd' -e node=etcd --check --diff
        hosts.sh etcdctl 2 endpoint health
        play.sh passes reset '' -e node=etcd
        play.sh rests reset 'Nothing to do' -e node=etcd
        for n in 1 2 3; do
          test -z "$(hosts.sh run $n find /var/lib /mnt/fast /etc/systemd -name 'etcd' -o -name '*etcdops*' -o -name member -o -name 'var-lib-etcd*')"
          test "$(hosts.sh run $n systemctl is-enabled etcd etcd-events | xargs)" = "disabled disabled"
        done
      args:
        executable: bash
      changed_when: false
