# Generated from the Go declarations by `make docs`. Do not edit.

DOCUMENTATION = r"""
attributes:
  check_mode:
    description: Predicts the changes and the refusals, and writes nothing.
    support: full
  diff_mode:
    description: Shows what changes.
    support: full
author: The etcdops maintainers
description:
  - Restores into a scratch folder, boots an etcd on it inside this process, counts the keys, checks the expectations, and removes everything. That etcd has no peers and opens no port.
  - It needs no cluster and changes nothing, so it also runs in check mode, where it writes no metrics.
module: etcd_restore_drill
notes:
  - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
  - The host must run Linux on amd64 or arm64. It needs no Python.
options:
  age_identity_file:
    description: A file of age keys, for reading encrypted snapshots.
    type: path
  boot_timeout:
    default: 10m
    description: How long the private etcd may take to be ready.
    type: raw
  cluster:
    description: The owner. Other clusters' snapshots are ignored, and so are unmarked ones.
    type: str
  dir:
    description: A local folder of snapshots. Give it, s3_bucket, or both.
    type: path
  expect_keys:
    description: 'A number: the least count of keys. Or a list of keys that must exist.'
    elements: str
    type: list
  expect_prefixes:
    description: Prefixes, such as /registry/secrets/, of which each must have a key.
    elements: str
    type: list
  include_unmarked:
    description: With cluster, take snapshots that record no owner for its own.
    type: bool
  max_size:
    default: 64GiB
    description: Refuse an archive that unpacks to more than this.
    type: raw
  metrics_file:
    description: Keep Prometheus metrics in this file, which etcd_snapshot may share. It is written on failure too.
    type: path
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
  scratch_dir:
    default: /var/tmp
    description: Where to work. It needs room for the database.
    type: path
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
short_description: Prove that an etcd snapshot restores
"""

EXAMPLES = r"""
- name: Drill the newest snapshot
  etcdops.etcd.etcd_restore_drill:
    src: latest
    dir: /var/backups/etcdops
    expect_keys: 500
    expect_prefixes: [/registry/secrets/]
"""

RETURN = r"""
keys:
  description: How many keys it holds.
  returned: success
  type: int
revision:
  description: Its revision.
  returned: success
  type: int
seconds:
  description: How long it took from the start until etcd served.
  returned: success
  type: float
sha256:
  description: The checksum that ends its stream.
  returned: success
  type: str
src:
  description: The snapshot that was restored.
  returned: success
  type: str
"""
