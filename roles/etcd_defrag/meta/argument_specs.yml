---
argument_specs:
  main: &main
    short_description: Defragment etcd one member at a time
    description:
      - One host does the work for the whole cluster, and for the events cluster if that is enabled, however many run the role.
      - Each option of the module etcd_defrag is a variable here, but those that name one cluster.
    options:
      # BEGIN generated specs of etcd_defrag as etcd_defrag_ except endpoints,cluster_id
      etcd_defrag_ca_cert:
        description:
          - The CA bundle that signed the members' certificates.
        type: path
      etcd_defrag_client_cert:
        description:
          - The client certificate.
        type: path
      etcd_defrag_client_key:
        description:
          - The client certificate's key.
        type: path
      etcd_defrag_compact:
        description:
          - First drop the history of all keys.
          - Watches from older revisions must then list again.
        type: raw
      etcd_defrag_defrag_timeout:
        description:
          - How long one member, or the compaction, may take.
          - By default 30m.
        type: raw
      etcd_defrag_disarm:
        description:
          - Afterwards clear NOSPACE alarms.
        type: raw
      etcd_defrag_min_db_size:
        description:
          - Leave a member alone unless its database is this large.
          - By default 100MiB.
        type: raw
      etcd_defrag_min_free_percent:
        description:
          - Leave a member alone unless this much of its database is free.
          - By default 30.
        type: raw
      etcd_defrag_password:
        description:
          - That user's password.
          - It is never shown, and the environment variable ETCDOPS_PASSWORD gives it too.
        type: str
      etcd_defrag_timeout:
        description:
          - The longest that any one wait may take.
          - By default 15s.
        type: raw
      etcd_defrag_username:
        description:
          - The etcd user to log in as.
        type: str
      # END generated
  plan: *main
