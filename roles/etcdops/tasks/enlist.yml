---
# A play may hold hosts on which it skips a role, so those that run it say so. See etcdops_enlisted.
- name: Hosts | Note whether this host takes part
  ansible.builtin.set_fact:
    etcdops_jobs: "{{ etcdops_jobs | default({}) | combine({etcdops_job: etcdops_takes_part | default(true)}) }}"
