// Command etcd_restore is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/etcdrestore"
)

func main() { module.Main(etcdrestore.Module) }
