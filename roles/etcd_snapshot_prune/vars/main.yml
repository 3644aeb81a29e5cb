---
etcd_snapshot_prune_option_names:
  # BEGIN generated names of etcd_snapshot_prune as etcd_snapshot_prune_
  - retention
  - s3_retention
  - retention_per
  - retired_after
  - name
  - cluster
  - include_unmarked
  - pattern
  - time_zone
  - age_identity_file
  - verify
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
  # END generated

etcd_snapshot_prune_from_kubespray:
  dir: "{{ '' if etcd_snapshot_prune_s3_bucket is defined else etcdops_backup_prefix }}"
  retention: "{{ etcd_backup_retention_count | default(-1) }}"

etcd_snapshot_prune_is_wanted: >-
  {{ etcd_snapshot_prune_retention is defined or etcd_snapshot_prune_s3_retention is defined
     or etcd_backup_retention_count | default(-1) | string != '-1' }}

etcd_snapshot_prune_summary: >-
  {{ [etcd_snapshot_prune_result.msg] + etcd_snapshot_prune_result.deleted | map(attribute='path') | list
     if etcd_snapshot_prune_result.deleted | default([]) else [] }}
