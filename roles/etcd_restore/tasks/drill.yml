---
- name: Restore | Drill
  etcd_restore_drill:
    options: "{{ etcd_restore_drill_arguments }}"
    src: "{{ etcd_restore_src | default('latest') }}"
  # One at a time, as each takes memory and disk beside a live member.
  throttle: 1
  register: etcd_restore_drilled

- name: Restore | Report the drill
  ansible.builtin.debug:
    msg: "{{ etcd_restore_drilled.msg }}"
