---
argument_specs:
  main: &main
    short_description: Move etcd's data directory, one member at a time
    description:
      - The leader goes last, and each member only while the others hold quorum. One that does not come back is put back, and the rest are left alone.
      - etcd's configuration is rewritten only if the inventory's etcd_data_dir names the destination. Otherwise a bind mount stays at the old path.
    options:
      etcd_data_dir_move_to:
        description: The destination. Without it, etcd_data_dir.
        type: str
      etcd_data_dir_move_events_to:
        description: The events cluster's. Without it etcd_events_data_dir or, if the main one is not etcd_data_dir, that with -events at the end.
        type: str
      etcd_data_dir_move_link:
        description: What to leave at the old path. auto is none if the configuration is rewritten, and bind otherwise.
        type: str
        choices: [auto, none, symlink, bind]
        default: auto
      etcd_data_dir_move_require_mount:
        description: Fail if the destination is on the root file system, as it is when its disk is not mounted.
        type: bool
        default: false
      etcd_data_dir_move_wait:
        description: How long a member may take to be healthy again.
        type: raw
        default: 5m
  plan: *main
