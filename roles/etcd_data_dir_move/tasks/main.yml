---
- name: Move data | Plan
  ansible.builtin.import_tasks: plan.yml

- name: Move data | Apply
  ansible.builtin.import_tasks: apply.yml
