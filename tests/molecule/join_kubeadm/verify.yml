---
- name: Verify
  hosts: localhost
  gather_facts: false
  tasks:
    - name: The pod is a voter, and the other host joins both clusters
      ansible.builtin.shell: |
        set -exo pipefail
        test "$(hosts.sh etcdctl 2 member list | cut -d, -f3,6 | sort | xargs)" = "node1, false node2, false"
        hosts.sh run 2 grep -x '    - --initial-cluster-state=existing' /etc/kubernetes/manifests/etcd.yaml
        export INVENTORY=events.ini
        play.sh passes add_member '' -e node=node22
        play.sh rests add_member '' -e node=etcd
        test "$(for port in 2379 2383; do PORT=$port hosts.sh etcdctl 22 member list | grep -c false; done | xargs)" = "2 2"
      args:
        executable: bash
      changed_when: false
