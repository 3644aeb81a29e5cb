---
# For a job that covers the whole cluster. The first host that takes part in etcdops_job gets a survivor to work
# through, even if it is dead itself. The others get none, and skip the job.
- name: Hosts | Take part
  ansible.builtin.import_tasks: enlist.yml

- name: Hosts | Note whether this host is the one
  ansible.builtin.set_fact:
    etcdops_is_elected: "{{ inventory_hostname == etcdops_enlisted[etcdops_job] | first }}"

- name: Hosts | Find a host to work through
  when: etcdops_is_elected | bool
  vars:
    etcdops_avoid: []
  block:
    - name: Hosts | Discover
      ansible.builtin.import_tasks: discover.yml

    - name: Hosts | Choose
      ansible.builtin.import_tasks: survivor.yml

- name: Hosts | Leave
  ansible.builtin.import_tasks: leave.yml
