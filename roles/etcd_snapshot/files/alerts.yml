---
# Prometheus rules for metrics_file. The two hours suit an hourly schedule.
groups:
  - name: etcdops
    rules:
      - alert: EtcdSnapshotTooOld
        expr: time() - etcdops_snapshot_last_success_timestamp_seconds > 2 * 3600 + 600
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} has stored no {{ $labels.name }} snapshot in {{ $labels.store }} for over two hours."
      - alert: EtcdSnapshotFailed
        expr: etcdops_snapshot_last_attempt_success == 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The last {{ $labels.name }} snapshot on {{ $labels.instance }} did not reach {{ $labels.store }}."
      - alert: EtcdSnapshotPruneFailed
        expr: etcdops_snapshot_prune_failed == 1
        for: 3h
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} cannot delete old snapshots in {{ $labels.store }}."
      - alert: EtcdSnapshotMetricsMissing
        expr: absent(etcdops_snapshot_last_attempt_timestamp_seconds)
        for: 2h
        labels:
          severity: critical
        annotations:
          summary: No host reports etcd snapshots.
      - alert: EtcdRestoreDrillFailed
        expr: etcdops_drill_last_attempt_success == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "The latest snapshot did not restore on {{ $labels.instance }}."
