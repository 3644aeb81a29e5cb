---
# Never define etcd_snapshot or etcd_snapshot_count here: they are kubespray's.
etcd_snapshot_option_names:
  # BEGIN generated names of etcd_snapshot as etcd_snapshot_ except kubespray_backup_prefix
  - name
  - node
  - cluster
  - compression
  - age_recipients
  - retention
  - s3_retention
  - retention_per
  - retired_after
  - min_interval
  - allow_stale
  - metrics_file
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
  - mode
  - s3_sse
  - s3_sse_kms_key_id
  - s3_storage_class
  - endpoints
  - ca_cert
  - client_cert
  - client_key
  - username
  - password
  - cluster_id
  - timeout
  # END generated

# By time, so that it means the same for one node or five.
etcd_snapshot_default_policy:
  hourly: 24
  daily: 7

etcd_snapshot_is_main_series: "{{ etcd_snapshot_name | default('etcd-snapshot', true) == 'etcd-snapshot' }}"

etcd_snapshot_fallbacks:
  dir: "{{ '' if etcd_snapshot_s3_bucket | default('') else etcdops_snapshot_dir }}"
  kubespray_backup_prefix: "{{ etcdops_backup_prefix }}"
  retention: "{{ etcd_snapshot_default_policy if etcd_snapshot_is_timed or etcd_snapshot_is_main_series | bool else '' }}"

etcd_snapshot_arguments: "{{ etcdops_connection | combine(etcd_snapshot_fallbacks, etcdops_options) }}"

# The drill reads where the snapshots go.
etcd_snapshot_drill_arguments: >-
  {{ etcd_snapshot_arguments | dict2items
     | selectattr('key', 'match', '(dir|name|cluster|metrics_file|s3_(?!sse|storage_class|retention).*)$') | items2dict
     | combine({'src': 'latest'}, etcd_snapshot_drill_options | default({})) }}
