---
- name: Run on every kind of host, where only root can read the certificates
  hosts: all
  gather_facts: false
  become: true
  tasks:
    - name: Look up
      etcdops.etcd.etcd_member_info:
      register: found
      failed_when: found.members | length != 2

    - name: Look up on the host with no Python, by delegation
      etcdops.etcd.etcd_service:
      delegate_to: node2
      register: delegated
      failed_when: "'10.20.0.2' not in delegated.addresses"

- name: Become in other ways
  hosts: node1
  gather_facts: false
  become: true
  tasks:
    - name: Use su, which needs a terminal
      etcdops.etcd.etcd_member_info:
      become_method: ansible.builtin.su
      vars:
        ansible_become_password: root-pa55

    - name: Become an unprivileged user with no home
      etcdops.etcd.etcd_member_info:
      become: true
      become_user: nobody
      register: unprivileged
      failed_when: "'permission denied' not in unprivileged.msg"

    - name: Run in the background
      etcdops.etcd.etcd_member_info:
      async: 60
      poll: 1
      register: background
      failed_when: background.members | length != 2

    - name: Check the caches, and have sudo require a terminal
      ansible.builtin.shell: |
        set -exo pipefail
        test "$(hosts.sh run 1 sh -c 'stat -c "%U %a" /root/.etcdops-0 /var/tmp/.etcdops-65534; ls /root/.etcdops-0 | wc -l' | xargs)" = "root 700 nobody 700 1"
        test "$(hosts.sh run 2 find /root /tmp /dev/shm -type f -size +100k -printf '%h')" = /dev/shm/.etcdops-0
        hosts.sh run 1 sh -c 'rm -r /root/.etcdops-0; echo "Defaults requiretty" >/etc/sudoers.d/tty'
      args:
        executable: bash
      delegate_to: localhost
      become: false
      changed_when: false

    - name: Fill the cache and look up under requiretty
      etcdops.etcd.etcd_member_info:

- name: Have no place for the cache
  hosts: node2
  gather_facts: false
  become: true
  tasks:
    - name: Get a clear error
      vars:
        etcdops_cache_dir: /root
      etcdops.etcd.etcd_member_info:
      register: full
      ignore_errors: true

    - name: See that it names the cause and the way out
      ansible.builtin.assert:
        that: full is failed and 'No space left' in full.msg and 'etcdops_cache_dir' in full.msg
