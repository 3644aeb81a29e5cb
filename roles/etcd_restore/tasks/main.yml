---
- name: Restore | Plan and apply
  block:
    - name: Restore | Plan
      ansible.builtin.import_tasks: plan.yml

    - name: Restore | Apply
      ansible.builtin.import_tasks: apply.yml
  always:
    - name: Restore | Clean up
      ansible.builtin.import_tasks: clean_up.yml
