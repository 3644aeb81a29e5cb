// Command etcd_data_dir_move is the Ansible module of that name.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/datadirmove"
)

func main() { module.Main(datadirmove.Module) }
