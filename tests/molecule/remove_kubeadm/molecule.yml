---
# The first host of a kubeadm deployment leaves.
scenario:
  name: remove_kubeadm
