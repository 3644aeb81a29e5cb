// Command etcd_member_info is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/memberinfo"
)

func main() { module.Main(memberinfo.Module) }
