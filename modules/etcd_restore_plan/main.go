// Command etcd_restore_plan is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/restoreplan"
)

func main() { module.Main(restoreplan.Module) }
