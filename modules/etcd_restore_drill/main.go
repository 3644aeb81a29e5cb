// Command etcd_restore_drill is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/restoredrill"
)

func main() { module.Main(restoredrill.Module) }
