---
# follow.py gives the playbooks the manual's own inventory.
all:
  hosts:
    localhost: {ansible_connection: local}
