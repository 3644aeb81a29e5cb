---
argument_specs:
  main: &main
    short_description: Take verified etcd snapshots, now or on a schedule
    description:
      - With etcd_snapshot_schedule it installs a systemd timer; without, it takes one snapshot of the main cluster.
      - Each option of the module etcd_snapshot is a variable here. Without a store, the folder is etcdops under kubespray's etcd_backup_prefix.
      - The retention is 24 hourly and 7 daily snapshots, except for one that is taken on demand under a name of its own.
    options:
      etcd_snapshot_schedule:
        description: An OnCalendar expression, or five-field cron. schedule_snapshots.yml takes hourly without it.
        type: str
      etcd_snapshot_schedule_state:
        description: With absent, the timer is removed, and the snapshots stay.
        type: str
        choices: [present, absent]
        default: present
      etcd_snapshot_stagger:
        description: Each host runs late by its own fixed part of this. Without it, a quarter of the gap between runs, up to five minutes.
        type: raw
      etcd_snapshot_drill_schedule:
        description: Also restore the latest snapshot into a scratch folder on this schedule. Without it, that timer is removed.
        type: str
      etcd_snapshot_drill_options:
        description: More options for the module etcd_restore_drill, such as age_identity_file and expect_prefixes.
        type: dict
      # BEGIN generated specs of etcd_snapshot as etcd_snapshot_ except kubespray_backup_prefix
      etcd_snapshot_age_recipients:
        description:
          - Encrypt to these age public keys.
          - Any one of their private keys opens the snapshot.
        elements: str
        type: list
      etcd_snapshot_allow_stale:
        description:
          - Without quorum, take the snapshot all the same.
          - It goes in the series <name>-stale, and nothing is pruned.
        type: raw
      etcd_snapshot_ca_cert:
        description:
          - The CA bundle that signed the members' certificates.
        type: path
      etcd_snapshot_client_cert:
        description:
          - The client certificate.
        type: path
      etcd_snapshot_client_key:
        description:
          - The client certificate's key.
        type: path
      etcd_snapshot_cluster:
        description:
          - The owner to name in the snapshot.
          - Without it, the UID of the kube-system namespace, or else etcd's cluster ID.
        type: str
      etcd_snapshot_cluster_id:
        description:
          - Refuse to act on any other cluster than the one with this ID.
        type: str
      etcd_snapshot_compression:
        description:
          - With none and no encryption, the file is ready for etcdutl.
          - One of zstd, none.
          - By default zstd.
        type: str
      etcd_snapshot_dir:
        description:
          - A local folder of snapshots.
          - Give it, s3_bucket, or both.
        type: path
      etcd_snapshot_endpoints:
        description:
          - Client URLs of the cluster; one live voter among them is enough.
          - Without it the connection comes from the ETCDCTL_* variables, then from the installation on the host, then http://127.0.0.1:2379.
        elements: str
        type: list
      etcd_snapshot_metrics_file:
        description:
          - Keep Prometheus metrics in this file, for node_exporter's textfile collector.
          - It is written on failure too.
        type: path
      etcd_snapshot_min_interval:
        description:
          - Skip a store that has a snapshot of this cluster and series that is no older than this.
        type: raw
      etcd_snapshot_mode:
        description:
          - The permissions of a local snapshot, which holds every secret of the cluster.
          - By default 0600.
        type: raw
      etcd_snapshot_name:
        description:
          - The series, such as pre-upgrade.
          - Each series is pruned apart.
          - By default etcd-snapshot.
        type: str
      etcd_snapshot_node:
        description:
          - The node to name in the snapshot.
          - Without it, the host name.
        type: str
      etcd_snapshot_password:
        description:
          - That user's password.
          - It is never shown, and the environment variable ETCDOPS_PASSWORD gives it too.
        type: str
      etcd_snapshot_retention:
        description:
          - 'What to keep: a count, or rules as a mapping or as last=5,daily=7.'
          - Any one of last, hourly, daily, weekly, monthly and within keeps a snapshot.
          - Without it, nothing is pruned.
        type: raw
      etcd_snapshot_retention_per:
        description:
          - Whether the snapshots of all nodes count together, or each node's apart.
          - One of cluster, node.
          - By default cluster.
        type: str
      etcd_snapshot_retired_after:
        description:
          - 'With retention_per node: delete the snapshots of a node that has taken none in this long before the newest snapshot.'
          - By default 7d.
        type: raw
      etcd_snapshot_s3_access_key:
        description:
          - The access key.
          - Without keys, the AWS_* variables are used, then the shared credentials file.
          - It is never shown, and the environment variable ETCDOPS_S3_ACCESS_KEY gives it too.
        type: str
      etcd_snapshot_s3_bucket:
        description:
          - An S3 bucket of snapshots.
        type: str
      etcd_snapshot_s3_ca_cert:
        description:
          - The CA bundle that signed the S3 server's certificate, instead of the system's.
        type: path
      etcd_snapshot_s3_endpoint:
        description:
          - 'The S3 server: a host, which means https, or a URL.'
          - Without it AWS_ENDPOINT_URL_S3 or AWS_ENDPOINT_URL, then Amazon S3.
        type: str
      etcd_snapshot_s3_folder:
        description:
          - The folder in the bucket.
          - Without it, the bucket's top level.
        type: str
      etcd_snapshot_s3_instance_role:
        description:
          - Without other keys, ask for those of the instance's or the pod's role.
          - No metadata address is contacted otherwise.
        type: raw
      etcd_snapshot_s3_path_style:
        description:
          - Always put the bucket in the path.
          - Otherwise that is done for every server but those of Amazon, Google and Alibaba.
        type: raw
      etcd_snapshot_s3_region:
        description:
          - The bucket's region.
          - Without it AWS_REGION or AWS_DEFAULT_REGION; otherwise the server is asked.
        type: str
      etcd_snapshot_s3_retention:
        description:
          - What to keep on S3.
          - Without it, retention.
        type: raw
      etcd_snapshot_s3_secret_key:
        description:
          - The secret key.
          - It is never shown, and the environment variable ETCDOPS_S3_SECRET_KEY gives it too.
        type: str
      etcd_snapshot_s3_session_token:
        description:
          - The session token of temporary keys.
          - It is never shown, and the environment variable ETCDOPS_S3_SESSION_TOKEN gives it too.
        type: str
      etcd_snapshot_s3_sse:
        description:
          - Have the server encrypt the object, with its own key or a KMS key.
          - One of AES256, aws:kms.
        type: str
      etcd_snapshot_s3_sse_kms_key_id:
        description:
          - The KMS key to encrypt with.
          - It implies s3_sse aws:kms.
        type: str
      etcd_snapshot_s3_storage_class:
        description:
          - The object's storage class, such as STANDARD_IA.
        type: str
      etcd_snapshot_timeout:
        description:
          - The longest that any one wait may take.
          - By default 30s.
        type: raw
      etcd_snapshot_username:
        description:
          - The etcd user to log in as.
        type: str
      # END generated
  now: *main
  schedule: *main
