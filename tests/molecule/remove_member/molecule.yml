---
# A dead first host and a live one leave both clusters in one run; then kubespray's backups are pruned.
scenario:
  name: remove_member
