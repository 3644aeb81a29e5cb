---
etcd_restore_option_names:
  # BEGIN generated names of etcd_restore_drill as etcd_restore_ except src
  - sha256
  - max_size
  - name
  - cluster
  - include_unmarked
  - pattern
  - time_zone
  - age_identity_file
  - dir
  - s3_bucket
  - s3_folder
  - s3_endpoint
  - s3_region
  - s3_access_key
  - s3_secret_key
  - s3_session_token
  - s3_ca_cert
  - s3_path_style
  - s3_instance_role
  - timeout
  - expect_keys
  - expect_prefixes
  - scratch_dir
  - metrics_file
  - boot_timeout
  # END generated

# The role etcd_snapshot's variables first, then this role's own.
etcd_restore_drill_arguments: >-
  {%- set options = {} -%}
  {%- set has_own_store = etcd_restore_dir is defined or etcd_restore_s3_bucket is defined -%}
  {%- for name in etcd_restore_option_names -%}
  {%-   set is_shared = name is match('cluster$|s3_(?!bucket|folder)') or (name is match('dir$|s3_') and not has_own_store) -%}
  {%-   for prefix in (['etcd_snapshot_'] if is_shared else []) + ['etcd_restore_'] -%}
  {%-     for variable in query('ansible.builtin.varnames', '^' ~ prefix ~ name ~ '$') -%}
  {%-       set _ = options.update({name: lookup('ansible.builtin.vars', variable)}) -%}
  {%-     endfor -%}
  {%-   endfor -%}
  {%- endfor -%}
  {{ options if options.dir is defined or options.s3_bucket is defined else options | combine({'dir': etcdops_snapshot_dir}) }}

etcd_restore_arguments: >-
  {{ etcd_restore_drill_arguments | dict2items | rejectattr('key', 'match', 'expect_|scratch_dir|metrics_file|boot_timeout') | items2dict }}

etcd_restore_targets: >-
  {{ [etcd_restore_hosts] | flatten | join(',') | split(',') | map('trim') | select | list
     if etcd_restore_hosts is defined else etcdops_group }}
etcd_restore_is_target: "{{ inventory_hostname in etcd_restore_targets }}"
etcd_restore_is_reachable: "{{ etcdops_hosts[inventory_hostname].reachable }}"
etcd_restore_is_first: "{{ inventory_hostname == etcd_restore_targets | first }}"
etcd_restore_plan_arguments:
  src: "{{ etcd_restore_src }}"
  src_host: "{{ etcd_restore_src_host | default('') }}"
  on_controller: "{{ etcd_restore_src is file }}"
  targets: "{{ etcd_restore_targets }}"
  surveys: "{{ etcdops_enlisted.etcd_restore | map('extract', hostvars, 'etcd_restore_survey') | select | list }}"
  force: "{{ etcd_restore_force | default(false) }}"
etcd_restore_summary: "{{ etcd_restore_settled.summaries[inventory_hostname] | default([]) }}"
etcd_restore_copy: "{{ etcd_restore_inbox.path }}/{{ etcd_restore_chosen.copy_name }}"
