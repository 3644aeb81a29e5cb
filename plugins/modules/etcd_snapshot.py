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
  - Reads the snapshot once from a voter that has just proved quorum, and checks, compresses, encrypts and stores it as it comes. It gets its name only when it is whole, verified and synced.
  - If a member fails, another serves. If one store fails, the other still gets the snapshot and the task fails. Retention touches only this cluster's series, in a store that has the new snapshot.
module: etcd_snapshot
notes:
  - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
  - The host must run Linux on amd64 or arm64. It needs no Python.
options:
  age_recipients:
    description: Encrypt to these age public keys. Any one of their private keys opens the snapshot.
    elements: str
    type: list
  allow_stale:
    description: Without quorum, take the snapshot all the same. It goes in the series <name>-stale, and nothing is pruned.
    type: bool
  ca_cert:
    description: The CA bundle that signed the members' certificates.
    type: path
  client_cert:
    description: The client certificate.
    type: path
  client_key:
    description: The client certificate's key.
    type: path
  cluster:
    description: The owner to name in the snapshot. Without it, the UID of the kube-system namespace, or else etcd's cluster ID.
    type: str
  cluster_id:
    description: Refuse to act on any other cluster than the one with this ID.
    type: str
  compression:
    choices:
      - zstd
      - none
    default: zstd
    description: With none and no encryption, the file is ready for etcdutl.
    type: str
  dir:
    description: A local folder of snapshots. Give it, s3_bucket, or both.
    type: path
  endpoints:
    description: Client URLs of the cluster; one live voter among them is enough. Without it the connection comes from the ETCDCTL_* variables, then from the installation on the host, then http://127.0.0.1:2379.
    elements: str
    type: list
  kubespray_backup_prefix:
    description: kubespray's etcd_backup_prefix. A dir that kubespray's own cleanup would delete from there is refused.
    type: path
  metrics_file:
    description: Keep Prometheus metrics in this file, for node_exporter's textfile collector. It is written on failure too.
    type: path
  min_interval:
    description: Skip a store that has a snapshot of this cluster and series that is no older than this.
    type: raw
  mode:
    default: "0600"
    description: The permissions of a local snapshot, which holds every secret of the cluster.
    type: raw
  name:
    default: etcd-snapshot
    description: The series, such as pre-upgrade. Each series is pruned apart.
    type: str
  node:
    description: The node to name in the snapshot. Without it, the host name.
    type: str
  options:
    description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
    type: dict
  password:
    description: That user's password. It is never shown, and the environment variable ETCDOPS_PASSWORD gives it too.
    type: str
  retention:
    description: 'What to keep: a count, or rules as a mapping or as last=5,daily=7. Any one of last, hourly, daily, weekly, monthly and within keeps a snapshot. Without it, nothing is pruned.'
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
  s3_sse:
    choices:
      - AES256
      - aws:kms
    description: Have the server encrypt the object, with its own key or a KMS key.
    type: str
  s3_sse_kms_key_id:
    description: The KMS key to encrypt with. It implies s3_sse aws:kms.
    type: str
  s3_storage_class:
    description: The object's storage class, such as STANDARD_IA.
    type: str
  timeout:
    default: 30s
    description: The longest that any one wait may take.
    type: raw
  username:
    description: The etcd user to log in as.
    type: str
short_description: Take a verified etcd snapshot, to a folder and to S3
"""

EXAMPLES = r"""
- name: Take a snapshot before an upgrade
  etcdops.etcd.etcd_snapshot:
    dir: /var/backups/etcdops
    name: pre-upgrade

- name: Keep a day of encrypted snapshots on S3
  etcdops.etcd.etcd_snapshot:
    s3_bucket: backups
    s3_folder: etcd
    age_recipients: "{{ backup_public_keys }}"
    retention: {hourly: 24}
"""

RETURN = r"""
cluster:
  description: The owner that the snapshot names.
  returned: success
  type: str
connection:
  contains:
    endpoints:
      description: The endpoints that were tried.
      elements: str
      type: list
    file:
      description: The file by which the installation was recognised.
      type: str
    source:
      description: 'Where the endpoints came from: options, environment, default, or the installation (kubespray, kubeadm, k3s, rke2, microshift, debian).'
      type: str
  description: How the cluster was reached.
  returned: success
  type: dict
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
  description: The snapshots that retention deleted.
  elements: dict
  returned: success
  type: list
endpoint:
  description: The member that served it.
  returned: success
  type: str
fresh:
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
  description: For each store that min_interval skipped, the snapshot that was fresh enough.
  elements: dict
  returned: success
  type: list
revision:
  description: The revision of the read just before the snapshot, which holds at least that.
  returned: success
  type: int
seconds:
  description: How long it took until the snapshot was safe.
  returned: success
  type: float
sha256:
  description: The checksum that ends etcd's stream. It is not that of a packed file.
  returned: success
  type: str
snapshots:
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
  description: The new snapshot in each store that got it. In check mode its name is an example, and its size 0.
  elements: dict
  returned: success
  type: list
stale:
  description: Whether it was taken without quorum.
  returned: success
  type: bool
"""
