package catalog

import (
	"fmt"
	"slices"
	"time"

	"etcdops/internal/retention"
	"etcdops/internal/snapshot"
	"etcdops/internal/store"
)

// Located is a snapshot and the store that has it.
type Located struct {
	snapshot.Snapshot
	Store store.Store
}

// Merge lists the snapshots of all catalogs, newest first. Of two copies, the one in the earlier catalog comes first.
func Merge(catalogs []*Catalog) []Located {
	var all []Located
	for _, c := range catalogs {
		for _, s := range c.Snapshots {
			all = append(all, Located{s, c.Store})
		}
	}
	slices.SortStableFunc(all, func(a, b Located) int { return snapshot.NewestFirst(a.Snapshot, b.Snapshot) })
	return all
}

// Latest returns the newest usable snapshot of narrowed catalogs, or nil. It fails if that would mean guessing the owner.
// One that was taken without quorum counts only if its series was asked for.
func Latest(catalogs []*Catalog, scope retention.Scope, now time.Time) (*Located, error) {
	var marked []snapshot.Snapshot
	for _, c := range catalogs {
		if err := scope.CheckOwners(c.Snapshots); err != nil {
			return nil, fmt.Errorf("in %s %w", c.Store.Path(""), err)
		}
		// k3s marks only its copies on S3, so an unmarked store does not contradict a marked one.
		if len(c.Snapshots) > 0 && c.Snapshots[0].Cluster != "" {
			marked = append(marked, c.Snapshots[0])
		}
	}
	if err := scope.CheckOwners(marked); err != nil {
		return nil, err
	}
	for _, s := range Merge(catalogs) {
		if s.IsUsable(now) && (!s.IsStale() || scope.Series == s.Name) {
			return &s, nil
		}
	}
	return nil, nil
}
