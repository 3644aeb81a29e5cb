---
- name: Snapshot | Take one now
  ansible.builtin.include_tasks: now.yml
  when: not etcd_snapshot_schedule | default('') and etcd_snapshot_schedule_state == 'present'

- name: Snapshot | Manage the timer
  ansible.builtin.include_tasks: schedule.yml
  when: etcd_snapshot_schedule | default('') | length > 0 or etcd_snapshot_schedule_state == 'absent'
