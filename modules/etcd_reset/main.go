// Command etcd_reset is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/etcdreset"
)

func main() { module.Main(etcdreset.Module) }
