---
# A static pod joins; and in another inventory a host joins both of kubespray's clusters.
scenario:
  name: join_kubeadm
