---
# These are evaluated where they are used, so that no secret is stored as a fact.

etcdops_group: "{{ groups['etcd'] | default([]) or groups['kube_control_plane'] | default([]) }}"
etcdops_backup_prefix: "{{ etcd_backup_prefix | default('/var/backups') }}"
etcdops_snapshot_dir: "{{ etcdops_backup_prefix }}/etcdops"
etcdops_instances: "{{ ['main', 'events'] if etcd_events_cluster_enabled | default(false) | bool else ['main'] }}"

# The variables <etcdops_prefix><name> that are set, for each of etcdops_names, as a module's options.
etcdops_options: >-
  {%- set options = {} -%}
  {%- for variable in query('ansible.builtin.varnames', '^' ~ etcdops_prefix ~ '(' ~ etcdops_names | join('|') ~ ')$') -%}
  {%-   set _ = options.update({variable[etcdops_prefix | length:]: lookup('ansible.builtin.vars', variable)}) -%}
  {%- endfor -%}
  {{ options }}

# For each job, the hosts of the play that take part in it. Needs enlist.yml.
etcdops_enlisted: >-
  {%- set enlisted = {} -%}
  {%- for host in ansible_play_hosts_all -%}
  {%-   for job, takes_part in (hostvars[host].etcdops_jobs | default({})).items() -%}
  {%-     set _ = enlisted.update({job: enlisted.get(job, []) + ([host] if takes_part else [])}) -%}
  {%-   endfor -%}
  {%- endfor -%}
  {{ enlisted }}

etcdops_data_dirs:
  main: "{{ etcd_data_dir | default('/var/lib/etcd') }}"
  events: "{{ etcd_events_data_dir | default('/var/lib/etcd-events') }}"

# Each host's addresses, for the modules' inventory option. Needs discover.yml.
etcdops_inventory: "{{ dict(etcdops_hosts.keys() | zip(etcdops_hosts.values() | map(attribute='addresses'))) }}"

# How etcdops_via (by default this host) reaches etcdops_instance, its own member first and without the hosts in etcdops_avoid.
# Needs discover.yml.
etcdops_connection: >-
  {%- set events = etcdops_instance | default('main') == 'events' -%}
  {%- set via = etcdops_hosts[etcdops_via | default(inventory_hostname)] -%}
  {%- set avoid = etcdops_avoid | default([]) -%}
  {%- set avoided = avoid | map('extract', etcdops_hosts, 'addresses') | flatten -%}
  {%- set listed = (etcd_events_access_addresses if events else etcd_access_addresses) | default('', true) -%}
  {%- set endpoints = [] -%}
  {%- for url in (listed.split(',') if listed is string else listed) | map('trim') | select if url | urlsplit('hostname') not in avoided -%}
  {%-   set _ = endpoints.insert(0, url) if url | urlsplit('hostname') in via.addresses else endpoints.append(url) -%}
  {%- endfor -%}
  {%- set key = 'events_endpoints' if events else 'endpoints' -%}
  {%- set derived = etcdops_hosts | dict2items | rejectattr('key', 'in', avoid) | map(attribute='value.' ~ key) | flatten -%}
  {%- set own = [] if etcdops_via | default(inventory_hostname) in avoid else via['own_' ~ key] -%}
  {%- set connection = {
        'endpoints': (etcdops_events_endpoints if events else etcdops_endpoints) | default([], true)
                     or endpoints or (own + derived) | unique,
        'ca_cert': etcdops_ca_cert | default(via.ca_cert),
        'client_cert': etcdops_client_cert | default(via.client_cert),
        'client_key': etcdops_client_key | default(via.client_key),
        'username': etcdops_username | default(''),
        'password': etcdops_password | default(''),
        'timeout': etcdops_timeout | default(''),
      } -%}
  {{ connection }}

# Ansible reads delegate_to even on a host that skips the task, and so has no survivor.
etcdops_delegate: "{{ etcdops_survivor | default(inventory_hostname) }}"

# The hosts that could do the work in this one's stead, those with a running etcd first. Needs discover.yml.
etcdops_helpers: >-
  {{ etcdops_hosts | dict2items | selectattr('value.reachable') | rejectattr('key', 'in', etcdops_avoid | default([]))
     | sort(attribute='value.running', reverse=true) | map(attribute='key') | list }}
