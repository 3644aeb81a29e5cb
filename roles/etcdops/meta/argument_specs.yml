---
argument_specs:
  main:
    short_description: What the other roles share
    description:
      - Every other role depends on this one, which changes nothing. Its variables say how they all reach etcd.
      - Without them the connection comes from kubespray's variables, then from the installation on the host, then from kubespray's defaults.
    options:
      etcdops_endpoints:
        description: The main cluster's client URLs, instead of etcd_access_addresses.
        type: list
        elements: str
      etcdops_events_endpoints:
        description: The events cluster's client URLs, instead of etcd_events_access_addresses.
        type: list
        elements: str
      # BEGIN generated specs of etcd_member_info as etcdops_ except host,port,peer_url,name,id,inventory,inventory_host,id_variable,endpoints,cluster_id
      etcdops_ca_cert:
        description:
          - The CA bundle that signed the members' certificates.
        type: path
      etcdops_client_cert:
        description:
          - The client certificate.
        type: path
      etcdops_client_key:
        description:
          - The client certificate's key.
        type: path
      etcdops_password:
        description:
          - That user's password.
          - It is never shown, and the environment variable ETCDOPS_PASSWORD gives it too.
        type: str
      etcdops_timeout:
        description:
          - The longest that any one wait may take.
          - By default 15s.
        type: raw
      etcdops_username:
        description:
          - The etcd user to log in as.
        type: str
      # END generated
