---
# Dead members go first: each one that leaves makes quorum easier for the rest.
- name: Remove member | Remove the members that are down
  ansible.builtin.import_tasks: remove.yml
  vars:
    etcd_member_remove_healthy: false

- name: Remove member | Remove the members that are up
  ansible.builtin.import_tasks: remove.yml
  vars:
    etcd_member_remove_healthy: true

- name: Remove member | Unmark this host
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: leave
  vars:
    etcdops_job: etcd_member_remove
