---
argument_specs:
  main: &main
    short_description: Join this host's etcd to the cluster
    description:
      - For a host that already has etcd, its configuration and its certificates. Several hosts join one at a time.
      - The name is etcd_member_name if the inventory sets it, and the peer URL is etcd_peer_url. Otherwise they come from etcd's configuration.
    options:
      etcd_member_join_wait:
        description: How long the learner may take to catch up, before it is removed again. By default 10m.
        type: raw
      etcd_member_join_force:
        description: Go on although members are out of this host's reach as a client, or its etcd serves another cluster.
        type: bool
  plan: *main
