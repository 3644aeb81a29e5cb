// Command etcd_snapshot_prune is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/snapshotprune"
)

func main() { module.Main(snapshotprune.Module) }
