// Command etcdops is every module in one executable. The collection ships it, because the modules share most of their bytes.
package main

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/all"
)

func main() { module.Dispatch(all.Modules...) }
