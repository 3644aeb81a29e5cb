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
etcd_restore_from_survivor: "{{ etcd_restore_src == 'survivor' }}"

# What each host found at first, and what each target found of the snapshot that was chosen.
etcd_restore_surveys: "{{ etcdops_enlisted.etcd_restore | map('extract', hostvars, 'etcd_restore_survey') | select | list }}"
etcd_restore_checks: "{{ etcd_restore_targets | map('extract', hostvars, 'etcd_restore_check') | list }}"

etcd_restore_candidates: >-
  {{ etcd_restore_surveys | selectattr('own_revision') | sort(attribute='own_revision', reverse=true) | list
     if etcd_restore_from_survivor | bool else
     etcd_restore_surveys | selectattr('found') | selectattr('host', 'in', [etcd_restore_src_host] if etcd_restore_src_host is defined else etcdops_hosts)
     | sort(attribute='time', reverse=true) | list }}
etcd_restore_chosen: "{{ etcd_restore_candidates | first | default({'host': 'localhost', 'src': etcd_restore_src, 'sha256': ''}) }}"
etcd_restore_is_on_s3: "{{ etcd_restore_chosen.src.startswith('s3://') }}"
etcd_restore_lacking: >-
  {{ etcd_restore_targets | difference(etcd_restore_surveys | selectattr('found') | selectattr('sha256', '==', etcd_restore_chosen.sha256)
     | map(attribute='host')) }}

# A cluster with quorum loses nothing by staying as it is, and is what a finished restore from a survivor leaves.
etcd_restore_has_quorum: >-
  {{ etcd_restore_from_survivor | bool and not etcd_restore_force | default(false) | bool
     and etcd_restore_surveys | selectattr('has_quorum') | list | length > 0 }}

etcd_restore_initial_cluster: >-
  {%- set pairs = [] -%}
  {%- for check in etcd_restore_checks | sort(attribute='member_name') -%}
  {%-   set _ = pairs.extend([check.member_name ~ '='] | product(check.peer_urls) | map('join')) -%}
  {%- endfor -%}
  {{ pairs | join(',') }}
etcd_restore_earlier: >-
  {{ [] if etcd_restore_force | default(false) | bool else
     etcd_restore_checks | map(attribute='restored') | select | selectattr('initial_cluster', '==', etcd_restore_initial_cluster) | list }}
etcd_restore_is_needed: "{{ not etcd_restore_has_quorum | bool and etcd_restore_earlier | length < etcd_restore_targets | length }}"

# A billion past every revision that a client may have seen. A run that goes on must add what the first one did.
etcd_restore_bump: >-
  {{ etcd_restore_earlier[0].bump_revision if etcd_restore_earlier else
     1000000000 + [0, (etcd_restore_surveys | map(attribute='own_revision') | max) - etcd_restore_checks[0].revision] | max }}

etcd_restore_summary: >-
  {{ [] if not etcd_restore_is_needed | bool or not etcd_restore_is_reachable | bool else
     [etcd_restore_check.msg, 'Would stop the API servers and etcd, set its data aside, and restore as ' ~ etcd_restore_initial_cluster]
     if etcd_restore_is_target | bool else
     ['Would stop and disable etcd, which is at revision ' ~ etcd_restore_survey.own_revision | default(0) ~ '. Join it later with add_member.yml.'] }}

# A copy keeps its name, which tells its age and whether it is partial.
etcd_restore_copy_name: "{{ etcd_restore_chosen.src | basename or 'survivor-' ~ etcd_restore_chosen.host }}"
