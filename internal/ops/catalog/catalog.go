// Package catalog finds the snapshots in a store.
package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"golang.org/x/sync/errgroup"

	"etcdops/internal/snapshot"
	"etcdops/internal/store"
)

// Catalog is what one store holds.
type Catalog struct {
	Store store.Store
	// Snapshots are in no order.
	Snapshots []snapshot.Snapshot
	// Ignored is everything else that is directly in the store.
	Ignored []Item
	// FileSizes has the size of each file directly in the store, and of each sidecar.
	FileSizes map[string]int64
}

// Read lists a store. It fails rather than return a part.
func Read(ctx context.Context, from store.Store, recognizer snapshot.Recognizer) (*Catalog, error) {
	entries, err := from.List(ctx, "")
	if err != nil {
		return nil, err
	}
	c := &Catalog{Store: from, FileSizes: make(map[string]int64, len(entries))}
	for _, entry := range entries {
		var found snapshot.Snapshot
		var ok bool
		switch entry.Type {
		case store.File:
			c.FileSizes[entry.Name] = entry.Size
			found, ok = recognizer.File(entry.Name)
			found.Size = entry.Size
		case store.Folder:
			found, ok = recognizer.Folder(entry.Name)
		case store.Other:
		}
		if ok {
			c.Snapshots = append(c.Snapshots, found)
		}
	}
	if err := c.lookCloser(ctx); err != nil {
		return nil, err
	}
	if err := c.attachCompanions(ctx); err != nil {
		return nil, err
	}
	c.listIgnored(entries)
	return c, nil
}

// ReadAll lists the stores at once, and fails if one does.
func ReadAll(ctx context.Context, stores []store.Store, recognizer snapshot.Recognizer) ([]*Catalog, error) {
	catalogs := make([]*Catalog, len(stores))
	group, ctx := errgroup.WithContext(ctx)
	for i, from := range stores {
		group.Go(func() (err error) {
			catalogs[i], err = Read(ctx, from, recognizer)
			return err
		})
	}
	return catalogs, group.Wait()
}

// lookCloser makes the requests that foreign layouts need, and drops what turns out to be no snapshot.
func (c *Catalog) lookCloser(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(store.Parallel)
	for i := range c.Snapshots {
		switch s := &c.Snapshots[i]; {
		case s.Layout == snapshot.Kubespray:
			group.Go(func() error { return c.lookInFolder(ctx, s) })
		case s.Layout == snapshot.K3s && c.Store.Kind() == store.KindS3:
			group.Go(func() error { return c.readOwner(ctx, s) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	c.Snapshots = slices.DeleteFunc(c.Snapshots, func(s snapshot.Snapshot) bool { return s.Entry == "" })
	for i := range c.Snapshots {
		if s := &c.Snapshots[i]; s.Size == 0 {
			s.Condition, s.Problem = snapshot.Damaged, "empty"
		}
	}
	return nil
}

func (c *Catalog) lookInFolder(ctx context.Context, s *snapshot.Snapshot) error {
	entries, err := c.Store.List(ctx, s.Entry)
	at := slices.IndexFunc(entries, func(e store.Entry) bool { return e.Name == snapshot.KubesprayFile && e.Type == store.File })
	if at < 0 {
		s.Entry = ""
	} else {
		s.Size = entries[at].Size
	}
	return err
}

func (c *Catalog) readOwner(ctx context.Context, s *snapshot.Snapshot) error {
	metadata, err := c.Store.Metadata(ctx, s.Entry)
	if errors.Is(err, fs.ErrNotExist) { // another node pruned it just now
		s.Entry = ""
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot read who owns %s: %w", c.Store.Path(s.Entry), err)
	}
	*s = s.WithK3sNode(cmp.Or(metadata["k3s-node-name"], metadata["rke2-node-name"]))
	s.Cluster = cmp.Or(metadata["k3s-cluster-id"], metadata["rke2-cluster-id"])
	return nil
}

func (c *Catalog) attachCompanions(ctx context.Context) error {
	sidecars := c.Store.SidecarFolder()
	if slices.ContainsFunc(c.Snapshots, func(s snapshot.Snapshot) bool { return s.Layout == snapshot.K3s }) {
		entries, err := c.Store.List(ctx, sidecars)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if entry.Type == store.File {
				c.FileSizes[sidecars+"/"+entry.Name] = entry.Size
			}
		}
	}
	exists := func(name string) bool { _, ok := c.FileSizes[name]; return ok }
	for i := range c.Snapshots {
		switch s := &c.Snapshots[i]; {
		case s.Layout == snapshot.K3s && exists(sidecars+"/"+s.Entry):
			s.Companions = []string{sidecars + "/" + s.Entry}
		case s.Layout == snapshot.OpenShift:
			archive := snapshot.OpenShiftResources(s.Entry, exists)
			if archive != "" {
				s.Companions = []string{archive}
			}
			if c.FileSizes[archive] == 0 && s.Condition == snapshot.Good {
				s.Condition, s.Problem = snapshot.Doubtful, "partial: its static_kuberesources archive is missing or empty"
			}
		}
	}
	// A pattern may match a companion too, which must not then take a place of its own.
	companions := c.claimed(false)
	c.Snapshots = slices.DeleteFunc(c.Snapshots, func(s snapshot.Snapshot) bool { return companions[s.Entry] })
	return nil
}

// claimed returns the names of the companions and, if asked, of the snapshots.
func (c *Catalog) claimed(withSnapshots bool) map[string]bool {
	names := map[string]bool{}
	for _, s := range c.Snapshots {
		if withSnapshots {
			names[s.Entry] = true
		}
		for _, companion := range s.Companions {
			names[companion] = true
		}
	}
	return names
}

func (c *Catalog) listIgnored(entries []store.Entry) {
	claimed := c.claimed(true)
	for _, entry := range entries {
		if claimed[entry.Name] || entry.Name == c.Store.SidecarFolder() {
			continue
		}
		reason := "not recognised as a snapshot"
		switch {
		case entry.Type == store.Other:
			reason = "a link or a special file"
		case entry.Type == store.Folder:
			reason = "a folder that is not a snapshot"
		case snapshot.IsPartial(entry.Name):
			reason = "a partial file"
		}
		c.Ignored = append(c.Ignored, Item{Path: c.Store.Path(entry.Name), Store: c.Store.Kind(), Reason: reason})
	}
}
