---
# ansible-playbook -i INVENTORY etcdops.etcd.restore_drill [-e etcd_restore_src=PATH|URL] [--limit NAME]
- name: Drill a restore
  hosts: etcd
  gather_facts: false
  become: true
  tasks:
    - name: Drill
      ansible.builtin.import_role:
        name: etcd_restore
        tasks_from: drill
