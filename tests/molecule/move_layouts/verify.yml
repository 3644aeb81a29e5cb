---
- name: Verify
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Each serves its data from the new place
      ansible.builtin.shell: |
        set -exo pipefail
        hosts.sh run 1 sh -ec 'test /var/lib/microshift/etcd/member -ef /var/lib/etcd/member; mountpoint /var/lib/microshift/etcd'
        hosts.sh run 1 systemctl is-active microshift
        test "$(hosts.sh etcdctl 2 get kept --print-value-only) $(hosts.sh etcdctl 3 get kept --print-value-only)" = "pod yaml"
        test "$(hosts.sh run 2 grep -c /mnt/fast/etcd /etc/kubernetes/manifests/etcd.yaml)" = 3
        hosts.sh run 3 grep -cx -e "data-dir: '/srv/etcd'  # on the slow disk" -e 'wal-dir: /srv/etcd/journal' /etc/etcd/etcd.conf.yml | grep -x 2
      args:
        executable: bash
      changed_when: false

    - name: MicroShift refuses a symlink, and a pod takes a bind that the kubelet requires
      ansible.builtin.shell: |
        set -exo pipefail
        play.sh fails move_data_dir 'would save only a symlink' --limit node1 -e etcd_data_dir_move_link=symlink
        play.sh passes move_data_dir 'there is downtime' --limit node2 -e etcd_data_dir_move_to=/srv/back
        hosts.sh run 2 sh -ec 'test /mnt/fast/etcd/member -ef /srv/back/member; ls /etc/systemd/system/kubelet.service.requires/mnt-fast-etcd.mount'
        play.sh passes move_data_dir 'wipes the moved data' --limit node1 -e etcd_data_dir_move_to=/mnt/fast/etcd
      args:
        executable: bash
      changed_when: false

    - name: After a reset nothing remains in any place, and snapshots only if they were not asked for
      ansible.builtin.shell: |
        set -exo pipefail
        play.sh passes snapshot '' -e etcd_snapshot_cluster=ours
        play.sh passes reset '' -e node=node1,node2
        play.sh passes reset '1 snapshot' -e node=node3 -e etcd_reset_snapshots=true
        for n in 1 2 3; do
          test -z "$(hosts.sh run $n find /var/lib /srv /mnt/fast /etc/systemd -name etcd -o -name '*etcdops*' -o -name member -o -name '*etcd.mount')"
        done
        test "$(for n in 1 2 3; do hosts.sh run $n ls /var/backups/etcdops | wc -l; done | xargs)" = "1 1 0"
        hosts.sh run 2 systemctl is-active kubelet
      args:
        executable: bash
      changed_when: false
