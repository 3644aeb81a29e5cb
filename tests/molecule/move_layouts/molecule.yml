---
# MicroShift's layout, a static pod and a YAML configuration are moved, and then reset.
scenario:
  name: move_layouts
