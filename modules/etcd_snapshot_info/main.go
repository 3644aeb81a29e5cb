// Command etcd_snapshot_info is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/snapshotinfo"
)

func main() { module.Main(snapshotinfo.Module) }
