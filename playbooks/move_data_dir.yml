---
# ansible-playbook -i INVENTORY etcdops.etcd.move_data_dir -e etcd_data_dir_move_to=/mnt/fast/etcd
- name: Move the etcd data directory
  hosts: etcd
  gather_facts: false
  become: true
  any_errors_fatal: true
  tasks:
    - name: Plan
      ansible.builtin.import_role:
        name: etcd_data_dir_move
        tasks_from: plan

    - name: Confirm
      ansible.builtin.import_role:
        name: etcdops
        tasks_from: confirm
      vars:
        etcdops_plan: "{{ etcd_data_dir_move_summary }}"

    - name: Move
      ansible.builtin.import_role:
        name: etcd_data_dir_move
        tasks_from: apply
