// Command etcd_service is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/etcdservice"
)

func main() { module.Main(etcdservice.Module) }
