---
argument_specs:
  main: &main
    short_description: Stop etcd and delete its data, wherever that was moved
    description:
      - The links, mounts and timers that this project made go too. etcd's configuration and certificates stay, and so do snapshots.
      - A host that is still a member of a live cluster is refused, unless the same run resets every member.
    options:
      etcd_reset_snapshots:
        description: Also delete this project's snapshots in the folder of the role etcd_snapshot. S3 is never touched.
        type: bool
        default: false
      etcd_reset_force:
        description: Do not check whether the host is still a member.
        type: bool
        default: false
  plan: *main
