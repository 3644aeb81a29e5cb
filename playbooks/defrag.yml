---
# ansible-playbook -i INVENTORY etcdops.etcd.defrag [-e etcd_defrag_compact=true -e etcd_defrag_disarm=true]
- name: Defragment etcd
  hosts: etcd
  gather_facts: false
  become: true
  any_errors_fatal: true
  tasks:
    - name: Ask first if history is to be dropped
      when: etcd_defrag_compact | default(false) | bool
      block:
        - name: Plan
          ansible.builtin.import_role:
            name: etcd_defrag
            tasks_from: plan

        - name: Confirm
          ansible.builtin.import_role:
            name: etcdops
            tasks_from: confirm
          vars:
            etcdops_plan: "{{ etcd_defrag_summary }}"

    - name: Defragment
      ansible.builtin.import_role:
        name: etcd_defrag
