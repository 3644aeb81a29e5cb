---
- name: Remove member | Stop and disable etcd on the removed host
  etcd_service:
    instance: "{{ item }}"
    state: stopped
    enabled: false
  loop: "{{ etcdops_instances }}"
  when: etcd_member_remove_stop_service | bool and etcdops_hosts[inventory_hostname].reachable

- name: Remove member | Remove the snapshot timers from the removed host
  etcd_timer:
    state: absent
    bin_dir: "{{ bin_dir | default(omit) }}"
  when: etcd_member_remove_stop_service | bool and etcdops_hosts[inventory_hostname].reachable

- name: Remove member | Say what is left to do on a host that is out of reach
  ansible.builtin.debug:
    msg: "{{ inventory_hostname }} cannot be reached. If it comes back, run this again to disable its etcd."
  when: etcd_member_remove_stop_service | bool and not etcdops_hosts[inventory_hostname].reachable
