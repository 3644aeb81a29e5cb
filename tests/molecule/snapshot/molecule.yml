---
# The real timer fires with retention 2, on a host that is renamed, beside another cluster's snapshots.
scenario:
  name: snapshot
