---
etcd_defrag_option_names:
  # BEGIN generated names of etcd_defrag as etcd_defrag_ except endpoints,cluster_id
  - min_free_percent
  - min_db_size
  - compact
  - disarm
  - defrag_timeout
  - ca_cert
  - client_cert
  - client_key
  - username
  - password
  - timeout
  # END generated

etcd_defrag_summary: >-
  {{ ['Would drop the history of all keys.'] + etcd_defrag_result.results | map(attribute='msg') | list
     if etcdops_is_elected | bool and etcd_defrag_result.results | selectattr('compacted_to', 'defined') | list else [] }}
