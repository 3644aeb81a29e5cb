---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Boot hosts that are each awkward in another way
      ansible.builtin.shell: |
        set -e
        hosts.sh cluster host 1 2
        hosts.sh run 1 sh -c 'useradd asks -G sudo -m; printf "root:root-pa55\nasks:asks-pa55\n" >/run/p; chpasswd </run/p
          cp /etc/ssh/keys/ops /etc/ssh/keys/asks; mkdir /srv/s; for n in 1 2 3; do echo data >/srv/s/etcd-snapshot-n-170000000$n; done'
        # No Python, a home that is full, a read-only /var/tmp and a noexec /tmp.
        hosts.sh run 2 sh -c 'rm /usr/bin/python3*; mount -t tmpfs -o size=1m,mode=700 tmpfs /root
          mount -t tmpfs -o ro tmpfs /var/tmp; mount -t tmpfs -o noexec tmpfs /tmp; mount -o remount,exec /dev/shm'
        hosts.sh fingerprint >"$LAB/fingerprint"
      changed_when: true
