---
# The manual's commands, as they are printed.
scenario:
  name: manual
  test_sequence:
    - converge
