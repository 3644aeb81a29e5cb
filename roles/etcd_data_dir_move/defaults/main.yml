---
etcd_data_dir_move_link: auto
etcd_data_dir_move_require_mount: false
etcd_data_dir_move_wait: 5m
