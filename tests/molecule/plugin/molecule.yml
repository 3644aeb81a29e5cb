---
# The action plugin over SSH: become in its several forms, and hosts where the cache has trouble.
scenario:
  name: plugin
