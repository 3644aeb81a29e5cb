// Package migrate moves a live member's data directory: it stops etcd, moves the data, tells etcd, and sees it healthy again.
package migrate

import (
	"errors"
	"fmt"

	"etcdops/internal/install"
	"etcdops/internal/ops/relocate"
)

// Auto lets choose pick the link.
const Auto relocate.Link = "auto"

// situation is what decides how etcd finds its data afterwards.
type situation struct {
	kind  install.Kind
	asked relocate.Link
	// inventoryAgrees is whether the inventory's etcd_data_dir names the destination.
	inventoryAgrees bool
	// uneditable is why the configuration cannot be rewritten, or nil.
	uneditable error
}

type choice struct {
	link    relocate.Link
	rewrite bool
	// staysStopped is for a product that would start on an empty directory.
	staysStopped bool
	warning      string
}

// choose rewrites the configuration only when the installer will write the same, and otherwise leaves a link.
func choose(s situation) (choice, error) {
	c := choice{link: s.asked, rewrite: s.inventoryAgrees && s.uneditable == nil && !s.kind.IsProduct()}
	if s.asked == Auto {
		if c.link = relocate.Bind; c.rewrite {
			c.link = relocate.None
		}
	}
	switch {
	case s.kind == install.MicroShift && c.link == relocate.Symlink:
		return c, errors.New("MicroShift's backup would save only a symlink, and not the data: use link bind")
	case s.kind.IsProduct() && c.link == relocate.None:
		c.staysStopped = true
		c.warning = fmt.Sprintf("%s is left stopped. Upgrade it to a version that reads the new path before it starts or the host reboots: this one would begin with no data.", s.kind)
	case s.kind == install.MicroShift:
		c.warning = "MicroShift's own restore empties its data folder, and so wipes the moved data through the bind. Take a snapshot before you use it."
	case c.link == relocate.None && !s.inventoryAgrees:
		return c, errors.New("with link none the installer would point etcd back at the old path: set etcd_data_dir in the inventory to the destination, or use link bind")
	case c.link == relocate.None && !c.rewrite:
		return c, fmt.Errorf("with link none etcd must be told the new path, but %w", s.uneditable)
	}
	return c, nil
}
