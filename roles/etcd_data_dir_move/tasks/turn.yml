---
- name: Move data | Stop etcd, move its data, and see it healthy again
  etcd_data_dir_move:
    options: "{{ etcdops_connection | combine(etcd_data_dir_move_arguments) }}"
  loop: "{{ etcdops_instances }}"
  loop_control:
    loop_var: etcdops_instance
    extended: true
  register: etcd_data_dir_move_result
  # A loop goes on after a failure unless it is told not to.
  when: ansible_loop.first or etcd_data_dir_move_result is not failed
