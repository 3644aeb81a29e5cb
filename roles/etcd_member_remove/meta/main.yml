---
galaxy_info:
  author: The etcdops maintainers
  description: Remove a host's etcd member by its exact address.
  license: Apache-2.0
  min_ansible_version: "2.16"
dependencies:
  - etcdops
