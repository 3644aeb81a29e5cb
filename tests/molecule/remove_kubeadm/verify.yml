---
- name: Verify
  hosts: localhost
  gather_facts: false
  tasks:
    - name: The host has left, and the kubelet no longer has its manifest
      ansible.builtin.shell: |
        set -exo pipefail
        test "$(hosts.sh etcdctl 2 member list | cut -d, -f3 | sort | xargs)" = "node2 node21"
        test "$(hosts.sh run 1 ls /etc/kubernetes/manifests)" = kube-apiserver.yaml
        hosts.sh run 1 test -s /etc/kubernetes/etcd.yaml.stopped-by-etcdops
      args:
        executable: bash
      changed_when: false
