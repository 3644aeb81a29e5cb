---
- name: Join | Plan
  ansible.builtin.import_tasks: plan.yml

- name: Join | Apply
  ansible.builtin.import_tasks: apply.yml
