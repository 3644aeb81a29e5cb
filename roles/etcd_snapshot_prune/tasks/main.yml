---
- name: Prune snapshots | {{ 'Plan' if etcd_snapshot_prune_planning | default(false) else 'Delete what the policy does not keep' }}
  vars:
    etcdops_prefix: etcd_snapshot_prune_
    etcdops_names: "{{ etcd_snapshot_prune_option_names }}"
  etcd_snapshot_prune:
    options: "{{ etcd_snapshot_prune_from_kubespray | combine(etcdops_options) }}"
  check_mode: "{{ ansible_check_mode or etcd_snapshot_prune_planning | default(false) }}"
  # Hosts may share a store, and each deletion is then reported by one of them.
  throttle: 1
  changed_when: etcd_snapshot_prune_result.changed | default(false) and not etcd_snapshot_prune_planning | default(false)
  register: etcd_snapshot_prune_result
  when: etcd_snapshot_prune_is_wanted | bool

- name: Prune snapshots | Say why nothing is pruned
  ansible.builtin.debug:
    msg: No retention is set, so nothing is pruned. Set etcd_snapshot_prune_retention, or etcd_backup_retention_count to other than -1.
  when: not etcd_snapshot_prune_is_wanted | bool
