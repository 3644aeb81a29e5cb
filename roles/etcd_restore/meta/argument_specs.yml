---
argument_specs:
  main: &main
    short_description: Restore an etcd cluster from a snapshot or a survivor
    description:
      - Run it on every etcd host, dead ones too. The snapshot is verified on each before anything is stopped, and old data is set aside.
      - The options of the module etcd_restore_drill are variables here. A store that is not given is that of the role etcd_snapshot.
    options:
      etcd_restore_src:
        description: A path on a host or on the controller, an s3:// URL, latest, or survivor. The drill takes latest without it.
        type: str
      etcd_restore_src_host:
        description: The host whose file is meant, or localhost for the controller. Without it, whichever has the file.
        type: str
      etcd_restore_hosts:
        description: The hosts to restore onto. Without it, all. The others are stopped if they can be reached, and join later.
        type: list
        elements: str
      etcd_restore_force:
        description: Restore even though the hosts remember this restore or, for survivor, the cluster has quorum.
        type: bool
      etcd_restore_wait:
        description: How long the restored cluster may take to be healthy. By default 5m.
        type: raw
      # BEGIN generated specs of etcd_restore_drill as etcd_restore_ except src
      etcd_restore_age_identity_file:
        description:
          - A file of age keys, for reading encrypted snapshots.
        type: path
      etcd_restore_boot_timeout:
        description:
          - How long the private etcd may take to be ready.
          - By default 10m.
        type: raw
      etcd_restore_cluster:
        description:
          - The owner.
          - Other clusters' snapshots are ignored, and so are unmarked ones.
        type: str
      etcd_restore_dir:
        description:
          - A local folder of snapshots.
          - Give it, s3_bucket, or both.
        type: path
      etcd_restore_expect_keys:
        description:
          - 'A number: the least count of keys.'
          - Or a list of keys that must exist.
        elements: str
        type: list
      etcd_restore_expect_prefixes:
        description:
          - Prefixes, such as /registry/secrets/, of which each must have a key.
        elements: str
        type: list
      etcd_restore_include_unmarked:
        description:
          - With cluster, take snapshots that record no owner for its own.
        type: raw
      etcd_restore_max_size:
        description:
          - Refuse an archive that unpacks to more than this.
          - By default 64GiB.
        type: raw
      etcd_restore_metrics_file:
        description:
          - Keep Prometheus metrics in this file, which etcd_snapshot may share.
          - It is written on failure too.
        type: path
      etcd_restore_name:
        description:
          - The series.
          - For latest.
          - Without it, any series that was taken with quorum.
        type: str
      etcd_restore_pattern:
        description:
          - 'Recognise only the files with such a name: strftime fields and *, as in backup-*-%Y%m%d-%H%M.db.gz.'
        type: str
      etcd_restore_s3_access_key:
        description:
          - The access key.
          - Without keys, the AWS_* variables are used, then the shared credentials file.
          - It is never shown, and the environment variable ETCDOPS_S3_ACCESS_KEY gives it too.
        type: str
      etcd_restore_s3_bucket:
        description:
          - An S3 bucket of snapshots.
        type: str
      etcd_restore_s3_ca_cert:
        description:
          - The CA bundle that signed the S3 server's certificate, instead of the system's.
        type: path
      etcd_restore_s3_endpoint:
        description:
          - 'The S3 server: a host, which means https, or a URL.'
          - Without it AWS_ENDPOINT_URL_S3 or AWS_ENDPOINT_URL, then Amazon S3.
        type: str
      etcd_restore_s3_folder:
        description:
          - The folder in the bucket.
          - Without it, the bucket's top level.
        type: str
      etcd_restore_s3_instance_role:
        description:
          - Without other keys, ask for those of the instance's or the pod's role.
          - No metadata address is contacted otherwise.
        type: raw
      etcd_restore_s3_path_style:
        description:
          - Always put the bucket in the path.
          - Otherwise that is done for every server but those of Amazon, Google and Alibaba.
        type: raw
      etcd_restore_s3_region:
        description:
          - The bucket's region.
          - Without it AWS_REGION or AWS_DEFAULT_REGION; otherwise the server is asked.
        type: str
      etcd_restore_s3_secret_key:
        description:
          - The secret key.
          - It is never shown, and the environment variable ETCDOPS_S3_SECRET_KEY gives it too.
        type: str
      etcd_restore_s3_session_token:
        description:
          - The session token of temporary keys.
          - It is never shown, and the environment variable ETCDOPS_S3_SESSION_TOKEN gives it too.
        type: str
      etcd_restore_scratch_dir:
        description:
          - Where to work.
          - It needs room for the database.
          - By default /var/tmp.
        type: path
      etcd_restore_sha256:
        description:
          - Refuse any other snapshot than the one whose stream ends in this checksum.
          - For a bare database file, the SHA-256 of that file.
        type: str
      etcd_restore_time_zone:
        description:
          - The time zone of names that carry none (kubespray's, OpenShift's, a script's), such as UTC or Europe/Paris.
          - Without it, the host's.
        type: str
      etcd_restore_timeout:
        description:
          - The longest that S3 may make no progress, retries included.
          - By default 30s.
        type: raw
      # END generated
  plan: *main
  drill: *main
