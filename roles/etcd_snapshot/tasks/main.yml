---
- name: Snapshot | Take one now, or manage the timer
  ansible.builtin.include_tasks: "{{ 'schedule.yml' if etcd_snapshot_schedule | default('') or etcd_snapshot_schedule_state == 'absent' else 'now.yml' }}"
