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
    - The role etcd_restore runs it before anything is stopped. It verifies the snapshot, the free space and etcd's version, and compares the snapshot with the data that the host has.
    - It unpacks into a scratch folder beside the data, in check mode too, and removes that. Without src it reports only on the host.
  module: etcd_restore_info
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
    export_to:
      description: Instead of checking, copy the snapshot to this new file; without src, save this member's own data there.
      type: path
    include_unmarked:
      description: With cluster, take snapshots that record no owner for its own.
      type: bool
    max_size:
      default: 64GiB
      description: Refuse an archive that unpacks to more than this.
      type: raw
    missing_ok:
      description: Report a snapshot that is not there as not found, instead of failing.
      type: bool
    name:
      description: The series. For latest. Without it, any series that was taken with quorum.
      type: str
    options:
      description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
      type: dict
    pattern:
      description: 'Recognise only the files with such a name: strftime fields and *, as in backup-*-%Y%m%d-%H%M.db.gz.'
      type: str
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
      type: str
    time_zone:
      description: The time zone of names that carry none (kubespray's, OpenShift's, a script's), such as UTC or Europe/Paris. Without it, the host's.
      type: str
    timeout:
      default: 30s
      description: The longest that S3 may make no progress, retries included.
      type: raw
  short_description: Check that this host's etcd could be restored from a snapshot
EXAMPLES: |
  - name: See what a restore would lose
    etcdops.etcd.etcd_restore_info:
      src: latest
      dir: /var/backups/etcdops
RETURN:
  data_dir:
    description: Its data directory.
    returned: success
    type: str
  found:
    description: Whether this host has the snapshot. The fields below are empty if not.
    returned: success
    type: bool
  has_quorum:
    description: Whether its member serves with quorum.
    returned: success
    type: bool
  member_name:
    description: The name in this host's configuration.
    returned: success
    type: str
  own_revision:
    description: The revision of this host's own data, or 0 if it has none that can be read.
    returned: success
    type: int
  peer_urls:
    description: The peer URLs in it.
    elements: str
    returned: success
    type: list
  restored:
    contains:
      bump_revision:
        description: What was added to the revision.
        type: int
      initial_cluster:
        description: The members that it was restored with.
        type: str
    description: Set if this host's data was restored from this very snapshot.
    returned: success
    type: dict
  revision:
    description: Its revision.
    returned: success
    type: int
  sha256:
    description: Its checksum.
    returned: success
    type: str
  src:
    description: The snapshot's path or URL.
    returned: success
    type: str
  time:
    description: When it was taken, if its name tells.
    returned: success
    type: str
  wal_dir:
    description: Its separate WAL directory, or empty.
    returned: success
    type: str
