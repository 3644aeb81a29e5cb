---
argument_specs:
  main: &main
    short_description: Delete old etcd snapshots from a folder and from S3
    description:
      - Each option of the module etcd_snapshot_prune is a variable here.
      - Without a store, the folder is kubespray's etcd_backup_prefix. Without a retention it is etcd_backup_retention_count, whose -1 means not to prune.
    options:
      # BEGIN generated specs of etcd_snapshot_prune as etcd_snapshot_prune_
      etcd_snapshot_prune_age_identity_file:
        description:
          - A file of age keys, for reading encrypted snapshots.
        type: path
      etcd_snapshot_prune_cluster:
        description:
          - The owner.
          - Other clusters' snapshots are ignored, and so are unmarked ones.
        type: str
      etcd_snapshot_prune_dir:
        description:
          - A local folder of snapshots.
          - Give it, s3_bucket, or both.
        type: path
      etcd_snapshot_prune_include_unmarked:
        description:
          - With cluster, take snapshots that record no owner for its own.
        type: raw
      etcd_snapshot_prune_name:
        description:
          - The series.
          - Without it, the scheduled series of every layout, so that on-demand snapshots stay.
        type: str
      etcd_snapshot_prune_pattern:
        description:
          - 'Recognise only the files with such a name: strftime fields and *, as in backup-*-%Y%m%d-%H%M.db.gz.'
        type: str
      etcd_snapshot_prune_retention:
        description:
          - 'What to keep: a count, or rules as a mapping or as last=5,daily=7.'
          - Any one of last, hourly, daily, weekly, monthly and within keeps a snapshot.
        type: raw
      etcd_snapshot_prune_retention_per:
        description:
          - Whether the snapshots of all nodes count together, or each node's apart.
          - One of cluster, node.
          - By default cluster.
        type: str
      etcd_snapshot_prune_retired_after:
        description:
          - 'With retention_per node: delete the snapshots of a node that has taken none in this long before the newest snapshot.'
          - By default 7d.
        type: raw
      etcd_snapshot_prune_s3_access_key:
        description:
          - The access key.
          - Without keys, the AWS_* variables are used, then the shared credentials file.
          - It is never shown, and the environment variable ETCDOPS_S3_ACCESS_KEY gives it too.
        type: str
      etcd_snapshot_prune_s3_bucket:
        description:
          - An S3 bucket of snapshots.
        type: str
      etcd_snapshot_prune_s3_ca_cert:
        description:
          - The CA bundle that signed the S3 server's certificate, instead of the system's.
        type: path
      etcd_snapshot_prune_s3_endpoint:
        description:
          - 'The S3 server: a host, which means https, or a URL.'
          - Without it AWS_ENDPOINT_URL_S3 or AWS_ENDPOINT_URL, then Amazon S3.
        type: str
      etcd_snapshot_prune_s3_folder:
        description:
          - The folder in the bucket.
          - Without it, the bucket's top level.
        type: str
      etcd_snapshot_prune_s3_instance_role:
        description:
          - Without other keys, ask for those of the instance's or the pod's role.
          - No metadata address is contacted otherwise.
        type: raw
      etcd_snapshot_prune_s3_path_style:
        description:
          - Always put the bucket in the path.
          - Otherwise that is done for every server but those of Amazon, Google and Alibaba.
        type: raw
      etcd_snapshot_prune_s3_region:
        description:
          - The bucket's region.
          - Without it AWS_REGION or AWS_DEFAULT_REGION; otherwise the server is asked.
        type: str
      etcd_snapshot_prune_s3_retention:
        description:
          - What to keep on S3.
          - Without it, retention.
        type: raw
      etcd_snapshot_prune_s3_secret_key:
        description:
          - The secret key.
          - It is never shown, and the environment variable ETCDOPS_S3_SECRET_KEY gives it too.
        type: str
      etcd_snapshot_prune_s3_session_token:
        description:
          - The session token of temporary keys.
          - It is never shown, and the environment variable ETCDOPS_S3_SESSION_TOKEN gives it too.
        type: str
      etcd_snapshot_prune_time_zone:
        description:
          - The time zone of names that carry none (kubespray's, OpenShift's, a script's), such as UTC or Europe/Paris.
          - Without it, the host's.
        type: str
      etcd_snapshot_prune_timeout:
        description:
          - The longest that S3 may make no progress, retries included.
          - By default 30s.
        type: raw
      etcd_snapshot_prune_verify:
        description:
          - Read every snapshot of the series.
          - One that fails its checksum takes no kept place; one that cannot be checked is neither counted nor deleted.
        type: raw
      # END generated
  plan: *main
