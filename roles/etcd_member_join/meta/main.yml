---
galaxy_info:
  author: The etcdops maintainers
  description: Join a host's etcd to the cluster, as a learner first.
  license: Apache-2.0
  min_ansible_version: "2.16"
dependencies:
  - etcdops
