// Command etcd_data_dir is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/datadirstate"
)

func main() { module.Main(datadirstate.Module) }
