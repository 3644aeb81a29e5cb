---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Boot two hosts and S3, and put another cluster's snapshots in the same folders
      ansible.builtin.shell: |
        set -e
        hosts.sh cluster host 1 2
        hosts.sh s3
        hosts.sh run 1 hostnamectl set-hostname zulu
        dir='/var/backups/100% "odd" $HOME'
        hosts.sh run 1 mkdir "$dir"
        mkdir "$LAB/s3/backups/etcd"
        for day in 1 2 3; do
          name=etcd-snapshot_2025010${day}T000000.000Z_other_zulu_00000000.db
          echo data >"$LAB/s3/backups/etcd/$name"
          hosts.sh run 1 cp /etc/hosts "$dir/$name"
        done
        hosts.sh fingerprint >"$LAB/fingerprint"
      changed_when: true
