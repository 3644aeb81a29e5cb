---
argument_specs:
  main: &main
    short_description: Remove this host's etcd member by its exact address
    description:
      - Runs on the departing hosts, live or dead, and does its work through a survivor that it finds itself.
      - With etcd_events_cluster_enabled the host leaves both clusters. Its services and data are not touched.
    options:
      etcd_member_remove_id:
        description: The member's hexadecimal ID, in quotes, for a host whose addresses do not find it.
        type: str
      etcd_member_remove_events_id:
        description: The same for its member in the events cluster.
        type: str
      etcd_member_remove_force:
        description: Remove even if too few of the remaining voters are seen to be healthy.
        type: bool
        default: false
      etcd_member_remove_stop_service:
        description: Whether remove_member.yml stops and disables etcd, and removes our timers, on a removed host that it can reach.
        type: bool
        default: true
  plan: *main
