// Command etcd_restore_info is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/restoreinfo"
)

func main() { module.Main(restoreinfo.Module) }
