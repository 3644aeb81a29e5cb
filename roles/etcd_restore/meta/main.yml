---
galaxy_info:
  author: The etcdops maintainers
  description: Restore an etcd cluster from a snapshot or a survivor.
  license: Apache-2.0
  min_ansible_version: "2.16"
dependencies:
  - etcdops
