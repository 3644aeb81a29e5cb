---
# Two hosts of three are lost twice, and the cluster comes back from S3 and from the survivor.
scenario:
  name: restore
provisioner:
  inventory:
    links:
      group_vars: group_vars
