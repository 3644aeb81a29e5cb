// Command etcd_health is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/etcdhealth"
)

func main() { module.Main(etcdhealth.Module) }
