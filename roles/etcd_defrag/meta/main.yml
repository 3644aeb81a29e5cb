---
galaxy_info:
  author: The etcdops maintainers
  description: Defragment etcd one member at a time.
  license: Apache-2.0
  min_ansible_version: "2.16"
dependencies:
  - etcdops
