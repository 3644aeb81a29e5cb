---
rule_files:
  - ../../../roles/etcd_snapshot/files/alerts.yml
tests:
  # One snapshot at the start, and failures from the first hour on.
  - interval: 1m
    input_series:
      - series: etcdops_snapshot_last_success_timestamp_seconds{instance="a", name="etcd-snapshot", store="s3"}
        values: 1x300
      - series: etcdops_snapshot_last_attempt_success{instance="a", name="etcd-snapshot", store="s3"}
        values: 1x60 0x240
      - series: etcdops_snapshot_last_attempt_timestamp_seconds{instance="a", name="etcd-snapshot", store="s3"}
        values: 0+60x300
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 3h
        exp_samples:
          - {labels: '{alertname="EtcdSnapshotTooOld"}', value: 1}
          - {labels: '{alertname="EtcdSnapshotFailed"}', value: 1}
  - interval: 1m
    input_series:
      - series: etcdops_snapshot_prune_failed{instance="a"}
        values: 1x300
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 4h
        exp_samples:
          - {labels: '{alertname="EtcdSnapshotPruneFailed"}', value: 1}
          - {labels: '{alertname="EtcdSnapshotMetricsMissing"}', value: 1}
