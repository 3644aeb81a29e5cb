---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Save three members to S3, write once more, and lose two of them
      ansible.builtin.shell: |
        set -e
        hosts.sh cluster host 1 2 3
        hosts.sh spare host 4 5
        hosts.sh s3
        hosts.sh run 3 install -D /dev/null /etc/kubernetes/manifests/kube-apiserver.yaml
        hosts.sh etcdctl 1 put kept saved
        play.sh passes snapshot '' --limit node1
        hosts.sh etcdctl 1 put kept lost
        hosts.sh poweroff 1
        hosts.sh poweroff 2
        hosts.sh fingerprint >"$LAB/fingerprint"
      changed_when: true
