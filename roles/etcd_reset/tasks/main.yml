---
- name: Reset | Plan
  ansible.builtin.import_tasks: plan.yml

- name: Reset | Apply
  ansible.builtin.import_tasks: apply.yml
