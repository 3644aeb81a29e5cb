---
galaxy_info:
  author: The etcdops maintainers
  description: What the other roles share, such as reading the inventory, and reaching the cluster.
  license: Apache-2.0
  min_ansible_version: "2.16"
