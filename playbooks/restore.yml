---
# ansible-playbook -i INVENTORY etcdops.etcd.restore -e etcd_restore_src=latest|survivor|PATH|URL [-e etcd_restore_hosts=NAME,…]
- name: Restore etcd
  hosts: etcd
  gather_facts: false
  become: true
  tasks:
    - name: Restore
      block:
        - name: Plan
          ansible.builtin.import_role:
            name: etcd_restore
            tasks_from: plan

        - name: Require that every host passed the checks
          ansible.builtin.import_role:
            name: etcd_restore
            tasks_from: all_present

        - name: Confirm
          ansible.builtin.import_role:
            name: etcdops
            tasks_from: confirm
          vars:
            etcdops_plan: "{{ etcd_restore_summary }}"

        - name: Apply
          ansible.builtin.import_role:
            name: etcd_restore
            tasks_from: apply
      always:
        - name: Clean up
          ansible.builtin.import_role:
            name: etcd_restore
            tasks_from: clean_up
