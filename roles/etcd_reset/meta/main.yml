---
galaxy_info:
  author: The etcdops maintainers
  description: Stop etcd and delete its data, wherever that was moved.
  license: Apache-2.0
  min_ansible_version: "2.16"
dependencies:
  - etcdops
