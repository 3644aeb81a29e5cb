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
    - Needs no etcd tools. The new data is staged inside data_dir, and swapped in only when it is verified and whole. Old data is set aside, never deleted.
    - The directory remembers its restore, so the same call changes nothing, even after etcd has written to it. etcd must be stopped; the role of the same name does that for a whole cluster.
  module: etcd_restore
  notes:
    - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
    - The host must run Linux on amd64 or arm64. It needs no Python.
  options:
    age_identity_file:
      description: A file of age keys, for reading encrypted snapshots.
      type: path
    bump_revision:
      default: 1000000000
      description: Add this to the revision and mark it compacted, so that no client sees it go back. With 0 it is left as it is.
      type: int
    cluster:
      description: The owner. Other clusters' snapshots are ignored, and so are unmarked ones.
      type: str
    data_dir:
      description: The data directory to make.
      required: true
      type: path
    dir:
      description: A local folder of snapshots. Give it, s3_bucket, or both.
      type: path
    force:
      description: Restore even though the directory remembers this same restore.
      type: bool
    include_unmarked:
      description: With cluster, take snapshots that record no owner for its own.
      type: bool
    initial_cluster:
      description: Every member of the new cluster, as name=url,…. Without it, this member alone.
      type: str
    initial_cluster_token:
      description: Without it the token comes from the snapshot, so that restored members agree and no other can rejoin.
      type: str
    max_size:
      default: 64GiB
      description: Refuse an archive that unpacks to more than this.
      type: raw
    member_name:
      description: This member's name.
      required: true
      type: str
    name:
      description: The series. For latest. Without it, any series that was taken with quorum.
      type: str
    options:
      description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
      type: dict
    pattern:
      description: 'Recognise only the files with such a name: strftime fields and *, as in backup-*-%Y%m%d-%H%M.db.gz.'
      type: str
    peer_urls:
      description: Its peer URLs.
      elements: str
      required: true
      type: list
    replace:
      description: Set aside the data that data_dir holds. Without it, that is a failure.
      type: bool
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
    s3_secret_key:
      description: The secret key. It is never shown, and the environment variable ETCDOPS_S3_SECRET_KEY gives it too.
      type: str
    s3_session_token:
      description: The session token of temporary keys. It is never shown, and the environment variable ETCDOPS_S3_SESSION_TOKEN gives it too.
      type: str
    sha256:
      description: Refuse any other snapshot than the one whose stream ends in this checksum. For a bare database file, the SHA-256 of that file.
      type: str
    src:
      description: A snapshot's path or s3:// URL, a stopped member's data directory, or latest with the options of a store. It may be plain, zip, gzip, zstd or age.
      required: true
      type: str
    time_zone:
      description: The time zone of names that carry none (kubespray's, OpenShift's, a script's), such as UTC or Europe/Paris. Without it, the host's.
      type: str
    timeout:
      default: 30s
      description: The longest that S3 may make no progress, retries included.
      type: raw
    wal_dir:
      description: The WAL directory, if etcd is configured with a separate one.
      type: path
  short_description: Restore one etcd member's data directory from a snapshot
EXAMPLES: |
  - name: Restore a single member from the newest snapshot on S3
    etcdops.etcd.etcd_restore:
      src: latest
      s3_bucket: backups
      s3_folder: etcd
      data_dir: /var/lib/etcd
      member_name: node1
      peer_urls: https://10.20.0.1:2380
      replace: true
RETURN:
  cluster_id:
    description: The new cluster's ID, in hexadecimal.
    returned: success
    type: str
  previous_data_dir:
    description: Where the old data was set aside, or null.
    returned: success
    type: str
  revision:
    description: The snapshot's revision. etcd starts at that plus bump_revision. In check mode it is 0 for a packed snapshot.
    returned: success
    type: int
  sha256:
    description: The checksum that ends the snapshot's stream.
    returned: success
    type: str
  src:
    description: The snapshot that was read.
    returned: success
    type: str
