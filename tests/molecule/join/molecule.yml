---
# Under a steady writer: grow from one to three, replace a dead leader, replace at an IPv6 address, recover from NOSPACE.
scenario:
  name: join
