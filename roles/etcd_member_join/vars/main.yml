---
# From hostvars, which leaves out kubespray's default names: they are positions in the inventory.
etcd_member_join_arguments:
  instance: "{{ etcdops_instance }}"
  name: >-
    {{ hostvars[inventory_hostname].etcd_member_name ~ ('-events' if etcdops_instance == 'events' else '')
       if hostvars[inventory_hostname].etcd_member_name is defined else '' }}
  peer_urls: "{{ hostvars[inventory_hostname]['etcd_events_peer_url' if etcdops_instance == 'events' else 'etcd_peer_url'] | default('') }}"
  addresses: "{{ etcdops_hosts[inventory_hostname].declared }}"
  wait: "{{ etcd_member_join_wait | default('') }}"
  force: "{{ etcd_member_join_force | default(false) }}"

# A newcomer's etcd may be a cluster of its own, so it is not asked. If the run holds every host, only this one is left out.
etcd_member_join_newcomers: >-
  {{ etcdops_enlisted.etcd_member_join | select('in', etcdops_hosts) | list
     if etcdops_group | difference(etcdops_enlisted.etcd_member_join) else [inventory_hostname] }}

etcd_member_join_summary: "{{ etcd_member_join_plan.results | selectattr('needed') | map(attribute='msg') | list }}"
