// Package all lists every module.
package all

import (
	"etcdops/internal/module"
	"etcdops/internal/modules/datadirmove"
	"etcdops/internal/modules/datadirstate"
	"etcdops/internal/modules/etcddefrag"
	"etcdops/internal/modules/etcdhealth"
	"etcdops/internal/modules/etcdinventory"
	"etcdops/internal/modules/etcdreset"
	"etcdops/internal/modules/etcdrestore"
	"etcdops/internal/modules/etcdservice"
	"etcdops/internal/modules/etcdtimer"
	"etcdops/internal/modules/memberinfo"
	"etcdops/internal/modules/memberjoin"
	"etcdops/internal/modules/memberstate"
	"etcdops/internal/modules/restoredrill"
	"etcdops/internal/modules/restoreinfo"
	"etcdops/internal/modules/restoreplan"
	"etcdops/internal/modules/snapshotinfo"
	"etcdops/internal/modules/snapshotprune"
	"etcdops/internal/modules/snapshotsave"
)

// Modules is in the order of their names.
var Modules = []module.Definition{
	datadirstate.Module,
	datadirmove.Module,
	etcddefrag.Module,
	etcdhealth.Module,
	etcdinventory.Module,
	memberstate.Module,
	memberinfo.Module,
	memberjoin.Module,
	etcdreset.Module,
	etcdrestore.Module,
	restoredrill.Module,
	restoreinfo.Module,
	restoreplan.Module,
	etcdservice.Module,
	snapshotsave.Module,
	snapshotinfo.Module,
	snapshotprune.Module,
	etcdtimer.Module,
}
