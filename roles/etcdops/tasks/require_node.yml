---
# For playbooks: Ansible only warns of a host pattern that matches nothing, and the run would be green.
- name: Preflight | Require node to name inventory hosts
  vars:
    etcdops_patterns: >-
      {{ [node, old_node | default([])] | flatten | join(',') | split(',') | map('trim') | select | list if node | default('') else [] }}
    etcdops_unknown: >-
      {%- set unknown = [] -%}
      {%- for pattern in etcdops_patterns if not query('ansible.builtin.inventory_hostnames', pattern) -%}
      {%-   set _ = unknown.append(pattern) -%}
      {%- endfor -%}
      {{ unknown }}
  ansible.builtin.assert:
    that:
      - etcdops_patterns | length > 0
      - etcdops_unknown | length == 0
    fail_msg: >-
      {{ 'The inventory has no host ' ~ etcdops_unknown | join(', ') ~ '. A dead host must be in it too.' if etcdops_unknown
         else 'Name the hosts with -e node=NAME[,NAME].' }}
    quiet: true
  run_once: true  # noqa: run-once[task]
