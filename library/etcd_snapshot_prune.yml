---
# Generated from the Go declarations by `make docs`. Do not edit.
DOCUMENTATION:
  attributes:
    check_mode:
      description: Predicts the changes and the refusals, and writes nothing.
      support: full
    diff_mode:
      description: Shows what changes.
      support: full
  author: The etcdops maintainers
  description:
    - Reads this project's snapshots and those of k3s, RKE2, kubespray, OpenShift and cron scripts. They count together whatever node took them, in the order of the time in their names.
    - The newest good snapshot is never deleted, nor another cluster's, nor anything that is not recognised as a snapshot. If a store cannot be listed, nothing is deleted.
  module: etcd_snapshot_prune
  notes:
    - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
    - The host must run Linux on amd64 or arm64. It needs no Python.
  options:
    age_identity_file:
      description: A file of age keys, for reading encrypted snapshots.
      type: path
    cluster:
      description: The owner. Other clusters' snapshots are ignored, and so are unmarked ones.
      type: str
    dir:
      description: A local folder of snapshots. Give it, s3_bucket, or both.
      type: path
    include_unmarked:
      description: With cluster, take snapshots that record no owner for its own.
      type: bool
    name:
      description: The series. Without it, the scheduled series of every layout, so that on-demand snapshots stay.
      type: str
    options:
      description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
      type: dict
    pattern:
      description: 'Recognise only the files with such a name: strftime fields and *, as in backup-*-%Y%m%d-%H%M.db.gz.'
      type: str
    retention:
      description: 'What to keep: a count, or rules as a mapping or as last=5,daily=7. Any one of last, hourly, daily, weekly, monthly and within keeps a snapshot.'
      required: true
      type: raw
    retention_per:
      choices:
        - cluster
        - node
      default: cluster
      description: Whether the snapshots of all nodes count together, or each node's apart.
      type: str
    retired_after:
      default: 7d
      description: 'With retention_per node: delete the snapshots of a node that has taken none in this long before the newest snapshot.'
      type: raw
    s3_access_key:
      description: The access key. Without keys, the AWS_* variables are used, then the shared credentials file. It is never shown, and the environment variable ETCDOPS_S3_ACCESS_KEY gives it too.
      type: str
    s3_bucket:
      description: An S3 bucket of snapshots.
      type: str
    s3_ca_cert:
      description: The CA bundle that signed the S3 server's certificate, instead of the system's.
      type: path
    s3_endpoint:
      description: 'The S3 server: a host, which means https, or a URL. Without it AWS_ENDPOINT_URL_S3 or AWS_ENDPOINT_URL, then Amazon S3.'
      type: str
    s3_folder:
      description: The folder in the bucket. Without it, the bucket's top level.
      type: str
    s3_instance_role:
      description: Without other keys, ask for those of the instance's or the pod's role. No metadata address is contacted otherwise.
      type: bool
    s3_path_style:
      description: Always put the bucket in the path. Otherwise that is done for every server but those of Amazon, Google and Alibaba.
      type: bool
    s3_region:
      description: The bucket's region. Without it AWS_REGION or AWS_DEFAULT_REGION; otherwise the server is asked.
      type: str
    s3_retention:
      description: What to keep on S3. Without it, retention.
      type: raw
    s3_secret_key:
      description: The secret key. It is never shown, and the environment variable ETCDOPS_S3_SECRET_KEY gives it too.
      type: str
    s3_session_token:
      description: The session token of temporary keys. It is never shown, and the environment variable ETCDOPS_S3_SESSION_TOKEN gives it too.
      type: str
    time_zone:
      description: The time zone of names that carry none (kubespray's, OpenShift's, a script's), such as UTC or Europe/Paris. Without it, the host's.
      type: str
    timeout:
      default: 30s
      description: The longest that S3 may make no progress, retries included.
      type: raw
    verify:
      description: Read every snapshot of the series. One that fails its checksum takes no kept place; one that cannot be checked is neither counted nor deleted.
      type: bool
  short_description: Delete old etcd snapshots from a folder and from S3
EXAMPLES: |
  - name: Keep the two newest of kubespray's backups
    etcdops.etcd.etcd_snapshot_prune:
      dir: /var/backups
      retention: 2

  - name: Thin out one cluster's snapshots in a shared bucket
    etcdops.etcd.etcd_snapshot_prune:
      s3_bucket: backups
      s3_folder: etcd
      cluster: production
      retention: {last: 5, daily: 7, monthly: 6}
RETURN:
  deleted:
    contains:
      cluster:
        description: Its owner. Null if it is unmarked.
        type: str
      layout:
        description: own, k3s (RKE2's too), kubespray, openshift or cron. This and the fields after it are absent for what is no snapshot.
        type: str
      name:
        description: Its series. Null in a layout that has none.
        type: str
      node:
        description: The node that took it. Null in a layout that names none.
        type: str
      path:
        description: The file's or folder's path, or s3://bucket/key.
        type: str
      reason:
        description: Why it is in this list.
        type: str
      sha256:
        description: The checksum that ends its stream, where that was verified.
        type: str
      size:
        description: Its size as stored, in bytes.
        type: int
      store:
        description: local or s3.
        type: str
      time:
        description: When it was taken, from its name, in RFC 3339 and UTC.
        type: str
    description: The snapshots that were deleted; in check mode, that would be.
    elements: dict
    returned: success
    type: list
  freed_bytes:
    description: The space that was freed. A versioned bucket frees none.
    returned: success
    type: int
  ignored:
    contains:
      cluster:
        description: Its owner. Null if it is unmarked.
        type: str
      layout:
        description: own, k3s (RKE2's too), kubespray, openshift or cron. This and the fields after it are absent for what is no snapshot.
        type: str
      name:
        description: Its series. Null in a layout that has none.
        type: str
      node:
        description: The node that took it. Null in a layout that names none.
        type: str
      path:
        description: The file's or folder's path, or s3://bucket/key.
        type: str
      reason:
        description: Why it is in this list.
        type: str
      sha256:
        description: The checksum that ends its stream, where that was verified.
        type: str
      size:
        description: Its size as stored, in bytes.
        type: int
      store:
        description: local or s3.
        type: str
      time:
        description: When it was taken, from its name, in RFC 3339 and UTC.
        type: str
    description: What was neither counted nor deleted.
    elements: dict
    returned: success
    type: list
  kept:
    contains:
      cluster:
        description: Its owner. Null if it is unmarked.
        type: str
      layout:
        description: own, k3s (RKE2's too), kubespray, openshift or cron. This and the fields after it are absent for what is no snapshot.
        type: str
      name:
        description: Its series. Null in a layout that has none.
        type: str
      node:
        description: The node that took it. Null in a layout that names none.
        type: str
      path:
        description: The file's or folder's path, or s3://bucket/key.
        type: str
      reason:
        description: Why it is in this list.
        type: str
      sha256:
        description: The checksum that ends its stream, where that was verified.
        type: str
      size:
        description: Its size as stored, in bytes.
        type: int
      store:
        description: local or s3.
        type: str
      time:
        description: When it was taken, from its name, in RFC 3339 and UTC.
        type: str
    description: The snapshots that remain, each with the rules that keep it, or with why it could not be deleted.
    elements: dict
    returned: success
    type: list
