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
    - One member's turn in the role of the same name. It checks that the others hold quorum, hands over the leadership, stops etcd, moves the data as etcd_data_dir does, and starts etcd.
    - If the member does not come back healthy with the same ID, it is put back as it was. Run it on one host at a time.
  module: etcd_data_dir_move
  notes:
    - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
    - The host must run Linux on amd64 or arm64. It needs no Python.
  options:
    ca_cert:
      description: The CA bundle that signed the members' certificates.
      type: path
    client_cert:
      description: The client certificate.
      type: path
    client_key:
      description: The client certificate's key.
      type: path
    cluster_id:
      description: Refuse to act on any other cluster than the one with this ID.
      type: str
    endpoints:
      description: Client URLs of the cluster; one live voter among them is enough. Without it the connection comes from the ETCDCTL_* variables, then from the installation on the host, then http://127.0.0.1:2379.
      elements: str
      type: list
    instance:
      choices:
        - main
        - events
      default: main
      description: 'Which etcd: the main one, or the member of kubespray''s events cluster.'
      type: str
    inventory_data_dir:
      description: The data directory that the installer writes into etcd's configuration. The configuration is rewritten only if this is path.
      type: path
    link:
      choices:
        - auto
        - none
        - symlink
        - bind
      default: auto
      description: What to leave at the old path. auto is none if the configuration is rewritten, and bind otherwise.
      type: str
    options:
      description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
      type: dict
    password:
      description: That user's password. It is never shown, and the environment variable ETCDOPS_PASSWORD gives it too.
      type: str
    path:
      description: The destination.
      required: true
      type: path
    require_mount:
      description: Fail if path is on the root file system, as it is when its disk is not mounted.
      type: bool
    timeout:
      default: 15s
      description: The longest that any one wait may take.
      type: raw
    username:
      description: The etcd user to log in as.
      type: str
    wait:
      default: 5m
      description: How long the member may take to be healthy again.
      type: raw
  short_description: Move the data directory of this host's live etcd member
EXAMPLES: |
  - name: Move this member to a faster disk
    etcdops.etcd.etcd_data_dir_move:
      path: /mnt/fast/etcd
      require_mount: true
    throttle: 1
RETURN:
  bytes:
    description: The size of the data.
    returned: success
    type: int
  link:
    description: 'What is left at src: none, symlink or bind.'
    returned: success
    type: str
  method:
    description: rename or copy.
    returned: when it applies
    type: str
  needed:
    description: Whether there was anything to do.
    returned: success
    type: bool
  path:
    description: Where the data is now.
    returned: success
    type: str
  reconfigured:
    description: Whether etcd's configuration was rewritten.
    returned: success
    type: bool
  src:
    description: The data directory that etcd was configured with.
    returned: success
    type: str
  was_held:
    description: Whether an interrupted run had left etcd stopped.
    returned: success
    type: bool
  was_leader:
    description: Whether the member led the cluster.
    returned: success
    type: bool
