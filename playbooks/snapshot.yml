---
# ansible-playbook -i INVENTORY etcdops.etcd.snapshot [-e etcd_snapshot_name=pre-upgrade]
- name: Take an etcd snapshot
  hosts: etcd
  gather_facts: false
  become: true
  tasks:
    - name: Snapshot
      ansible.builtin.import_role:
        name: etcd_snapshot
        tasks_from: now
