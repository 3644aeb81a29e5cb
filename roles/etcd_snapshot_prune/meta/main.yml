---
galaxy_info:
  author: The etcdops maintainers
  description: Delete old etcd snapshots from a folder and from S3.
  license: Apache-2.0
  min_ansible_version: "2.16"
dependencies:
  - etcdops
