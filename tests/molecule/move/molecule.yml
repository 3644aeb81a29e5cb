---
# Three members move under a steady writer; a power cut, a failed move and a reset follow.
scenario:
  name: move
