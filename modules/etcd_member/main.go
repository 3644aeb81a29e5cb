// Command etcd_member is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/memberstate"
)

func main() { module.Main(memberstate.Module) }
