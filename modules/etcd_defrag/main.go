// Command etcd_defrag is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/etcddefrag"
)

func main() { module.Main(etcddefrag.Module) }
