// Command etcd_timer is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/etcdtimer"
)

func main() { module.Main(etcdtimer.Module, etcdtimer.Jobs...) }
