---
- name: Reset | Require that every host passed the check
  ansible.builtin.assert:
    that: etcdops_enlisted.etcd_reset | difference(ansible_play_hosts) | length == 0
    fail_msg: Another host of this reset was refused, so the cluster would be left in part. Nothing was changed.
    quiet: true

- name: Reset | Remove the timers
  etcd_timer:
    state: absent
    bin_dir: "{{ bin_dir | default(omit) }}"

- name: Reset | Stop etcd and delete its data
  etcd_reset:
    options: "{{ etcd_reset_arguments }}"
    # The plan has checked membership, and by now the other members may be half gone.
    force: true
  loop: "{{ etcdops_instances }}"
  loop_control:
    loop_var: etcdops_instance

- name: Reset | Leave
  ansible.builtin.import_role:
    name: etcdops
    tasks_from: leave
  vars:
    etcdops_job: etcd_reset
