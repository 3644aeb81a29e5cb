---
etcd:
  hosts:
    node1:
      ansible_host: 10.20.0.1
      etcd_snapshot_schedule: "*:*:0/3"
      etcd_snapshot_retention: 2
      etcd_snapshot_dir: /var/backups/100% "odd" $HOME
      etcd_snapshot_metrics_file: /var/lib/node_exporter/etcd.prom
      etcd_snapshot_s3_bucket: backups
      etcd_snapshot_s3_folder: etcd
      etcd_snapshot_s3_endpoint: http://10.20.0.254:7070
      etcd_snapshot_s3_access_key: lab-access-key
      etcd_snapshot_s3_secret_key: lab-secret-key-5ec7e7
    node2:
      ansible_host: 10.20.0.2
      etcd_snapshot_schedule: "*/1 * * * *"
  vars:
    etcd_snapshot_cluster: ours
    skip_confirmation: true
