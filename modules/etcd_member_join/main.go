// Command etcd_member_join is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/memberjoin"
)

func main() { module.Main(memberjoin.Module) }
