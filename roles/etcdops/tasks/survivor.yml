---
# Sets etcdops_survivor: a host that answers and is not in etcdops_avoid.
- name: Discover | Require a host to work through
  ansible.builtin.assert:
    that: etcdops_helpers | length > 0
    fail_msg: >-
      No other etcd host can do the work. Left out: {{ etcdops_avoid | join(', ') }}.
      {% for answer in etcdops_probe.results if answer.etcdops_host not in etcdops_avoid %}
      {{ answer.etcdops_host }}: {{ answer.msg | default('no answer') }}
      {% endfor %}
      At least one member must stay, and Ansible must reach its host.
    quiet: true

- name: Discover | Choose a host to work through
  ansible.builtin.set_fact:
    etcdops_survivor: "{{ etcdops_helpers | first }}"
