---
# ansible-playbook -i INVENTORY etcdops.etcd.prune_snapshots -e etcd_snapshot_prune_retention=5
- name: Prune etcd snapshots
  hosts: etcd
  gather_facts: false
  become: true
  tasks:
    - name: Plan
      ansible.builtin.import_role:
        name: etcd_snapshot_prune
        tasks_from: plan

    - name: Confirm
      ansible.builtin.import_role:
        name: etcdops
        tasks_from: confirm
      vars:
        etcdops_plan: "{{ etcd_snapshot_prune_summary }}"

    - name: Prune
      ansible.builtin.import_role:
        name: etcd_snapshot_prune
      when: etcdops_planned | length > 0
