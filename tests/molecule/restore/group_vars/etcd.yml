---
etcd_snapshot_cluster: ours
etcd_snapshot_s3_bucket: backups
etcd_snapshot_s3_endpoint: http://10.20.0.254:7070
etcd_snapshot_s3_access_key: lab-access-key
etcd_snapshot_s3_secret_key: lab-secret-key-5ec7e7
skip_confirmation: true
