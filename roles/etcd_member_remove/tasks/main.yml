---
- name: Remove member | Plan
  ansible.builtin.import_tasks: plan.yml

- name: Remove member | Apply
  ansible.builtin.import_tasks: apply.yml
