---
galaxy_info:
  author: The etcdops maintainers
  description: Take verified etcd snapshots, now or on a schedule.
  license: Apache-2.0
  min_ansible_version: "2.16"
dependencies:
  - etcdops
