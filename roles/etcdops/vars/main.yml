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

etcdops_host_names: "{{ (etcdops_group + [inventory_hostname]) | unique }}"
etcdops_answered: "{{ etcdops_probe.results | selectattr('addresses', 'defined') | map(attribute='etcdops_host') | list }}"

# What the inventory, the facts and etcd_service say of each host, for etcd_inventory to make sense of.
etcdops_host_variables:
  [ansible_host, ansible_connection, ip, ip6, access_ip, access_ip6, etcd_access_address, etcd_peer_url, etcd_client_url,
   etcd_events_access_address, etcd_events_peer_url, etcd_events_client_url,
   etcd_deployment_type, etcd_cert_dir, etcd_config_dir, kube_cert_dir, kube_config_dir]
etcdops_known: >-
  {%- set known = [] -%}
  {%- for name in etcdops_host_names -%}
  {%-   set host = hostvars[name] -%}
  {%-   set facts = host.ansible_facts | default({}) -%}
  {%-   set answer = etcdops_probe.results | selectattr('etcdops_host', '==', name) | first | default({}) -%}
  {%-   set variables = {} -%}
  {%-   for variable in etcdops_host_variables -%}
  {%-     set _ = variables.update({variable: host[variable] | default('', true) | string}) -%}
  {%-   endfor -%}
  {%-   set _ = known.append({
          'name': name,
          'variables': variables,
          'answer': answer | dict2items | selectattr('key', 'in', ['addresses', 'kind', 'running', 'client']) | items2dict,
          'facts': {
            'addresses': facts.all_ipv4_addresses | default([]) + facts.all_ipv6_addresses | default([]) + [facts.default_ipv6.address | default('')],
            'default_ipv4': facts.default_ipv4.address | default(''),
            'fqdn': facts.fqdn | default(''),
          },
        }) -%}
  {%- endfor -%}
  {{ known }}

# Where no host answers, the next task must still get as far as to report its host unreachable.
etcdops_unknown_host:
  reachable: false
  declared: []
  addresses: []
  ca_cert: ""
  client_cert: ""
  client_key: ""
  routes:
    main: {listed: [], derived: []}
    events: {listed: [], derived: []}

# Each host's addresses, for the modules' inventory option. Needs discover.yml.
etcdops_inventory: "{{ dict(etcdops_hosts.keys() | zip(etcdops_hosts.values() | map(attribute='addresses'))) }}"

# How etcdops_via (by default this host) reaches etcdops_instance, its own member first and without the hosts in etcdops_avoid.
# Needs discover.yml.
etcdops_connection:
  endpoints: >-
    {{ (etcdops_events_endpoints if etcdops_instance | default('main') == 'events' else etcdops_endpoints) | default([], true)
       or etcdops_routes.listed | rejectattr('host', 'in', etcdops_avoid | default([])) | map(attribute='url') | list
       or etcdops_routes.derived | rejectattr('host', 'in', etcdops_avoid | default([])) | map(attribute='url') | list }}
  ca_cert: "{{ etcdops_ca_cert | default(etcdops_via_host.ca_cert) }}"
  client_cert: "{{ etcdops_client_cert | default(etcdops_via_host.client_cert) }}"
  client_key: "{{ etcdops_client_key | default(etcdops_via_host.client_key) }}"
  username: "{{ etcdops_username | default('') }}"
  password: "{{ etcdops_password | default('') }}"
  timeout: "{{ etcdops_timeout | default('') }}"
etcdops_via_host: "{{ etcdops_hosts[etcdops_via | default(inventory_hostname)] }}"
etcdops_routes: "{{ etcdops_via_host.routes[etcdops_instance | default('main')] }}"

# Ansible reads delegate_to even on a host that skips the task, and so has no survivor.
etcdops_delegate: "{{ etcdops_survivor | default(inventory_hostname) }}"

# The hosts that could do the work in this one's stead, those with a running etcd first. Needs discover.yml.
etcdops_helpers: "{{ etcdops_read.helpers | default([]) | reject('in', etcdops_avoid | default([])) | list }}"
