---
- name: Verify
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Three voters, and the stray data is set aside
      ansible.builtin.shell: |
        set -exo pipefail
        test "$(hosts.sh etcdctl 1 member list | cut -d, -f3,6 | sort | xargs)" = "etcd1, false etcd2, false etcd3, false"
        hosts.sh run 3 sh -ec 'ls /var/lib/etcd/.etcdops-previous-*/member/snap/db; systemctl is-enabled etcd'
      args:
        executable: bash
      changed_when: false

    - name: A newcomer with a bad certificate is refused, and one that cannot start is removed again
      ansible.builtin.shell: |
        set -exo pipefail
        hosts.sh run 4 sh -ec 'cp -a /etc/etcd.env /etc/ssl/etcd /root; echo ETCD_HEARTBEAT_INTERVAL=9000 >>/etc/etcd.env'
        play.sh fails add_member 'does not cover fd00::5' -e node=node4 -e 'etcd_peer_url=https://[fd00::5]:2380'
        play.sh fails add_member 'election-timeout' -e node=node4
        test "$(hosts.sh etcdctl 1 member list | wc -l)" = 3
        hosts.sh run 4 cp /root/etcd.env /etc/etcd.env
      args:
        executable: bash
      changed_when: false

    - name: A leader that is powered off is replaced by a host at an IPv6 address
      ansible.builtin.shell: |
        set -exo pipefail
        hosts.sh etcdctl "$(hosts.sh leader 1)" move-leader "$(hosts.sh etcdctl 1 member list | awk -F, '/etcd1/ {print $1}')"
        hosts.sh poweroff 1
        play.sh passes replace_member '' -e node=node4 -e old_node=node1
        play.sh rests replace_member 'Nothing to do' -e node=node4 -e old_node=node1
        hosts.sh etcdctl 2 member list | grep -F 'sixth, https://[fd00::4]:2380, https://[fd00::4]:2379, false'
      args:
        executable: bash
      changed_when: false

    - name: A member whose data is ruined is replaced at the same address, once
      ansible.builtin.shell: |
        set -exo pipefail
        before=$(hosts.sh etcdctl 3 member list | grep etcd2)
        hosts.sh run 2 sh -ec 'systemctl stop etcd; echo ruined >/var/lib/etcd/member/snap/db; systemctl start --no-block etcd'
        play.sh fails add_member 'run replace_member.yml' -e node=node2 --limit '!node1'
        play.sh passes replace_member 'Would remove member' -e node=node2 --check --diff
        test "$(hosts.sh etcdctl 3 member list | grep etcd2)" = "$before"
        play.sh passes replace_member '' -e node=node2
        play.sh rests replace_member 'Nothing to do' -e node=node2
        test "$(hosts.sh etcdctl 3 member list | grep 'etcd2.*false')" != "$before"
      args:
        executable: bash
      changed_when: false

    - name: The cluster comes back from its quota, and no acknowledged write is lost
      ansible.builtin.shell: |
        set -exo pipefail
        (set +x; for _ in $(seq 40); do head -c 1000000 /dev/zero | tr '\0' x | hosts.sh etcdctl 2 put big || break; done)
        hosts.sh etcdctl 2 alarm list | grep NOSPACE
        play.sh passes defrag '' -e etcd_defrag_compact=true -e etcd_defrag_disarm=true
        hosts.sh etcdctl 2 put writable again
        play.sh rests defrag '' -e etcd_defrag_disarm=true
        hosts.sh acknowledged 2 3
        hosts.sh run 4 sh -ec 'set -a; . /etc/etcd.env; etcdctl get writable | grep again'
      args:
        executable: bash
      changed_when: false
