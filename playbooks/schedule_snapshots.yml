---
# ansible-playbook -i INVENTORY etcdops.etcd.schedule_snapshots [-e etcd_snapshot_schedule=hourly]
- name: Schedule etcd snapshots
  hosts: etcd
  gather_facts: false
  become: true
  tasks:
    - name: Schedule
      ansible.builtin.import_role:
        name: etcd_snapshot
        tasks_from: schedule
