// Command etcd_snapshot is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/snapshotsave"
)

func main() { module.Main(snapshotsave.Module) }
