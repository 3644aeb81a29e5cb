// Command etcd_inventory is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/etcdinventory"
)

func main() { module.Main(etcdinventory.Module) }
