package retention

import (
	"fmt"
	"strings"

	"etcdops/internal/snapshot"
)

// Scope says which of a store's snapshots a task is about.
type Scope struct {
	// Cluster is the owner. "" is whoever owns the store's snapshots.
	Cluster         string
	IncludeUnmarked bool
	// Series is a name, or "" for the scheduled series of every layout.
	Series    string
	AnySeries bool
}

// Excludes returns why s is out of scope, or "".
func (sc Scope) Excludes(s snapshot.Snapshot) string {
	switch {
	case sc.Cluster != "" && s.Cluster == "" && !sc.IncludeUnmarked:
		return "unmarked: no owner is recorded, and include_unmarked is off"
	case sc.Cluster != "" && s.Cluster != "" && s.Cluster != sc.Cluster:
		return "belongs to cluster " + s.Cluster
	case sc.AnySeries || s.InSeries(sc.Series):
		return ""
	case s.Name == "":
		return "in " + string(s.Layout) + "'s layout, which has no series"
	}
	return "in the series " + s.Name
}

// CheckOwners refuses to guess whose snapshots are meant.
func (sc Scope) CheckOwners(snapshots []snapshot.Snapshot) error {
	if owners := snapshot.Owners(snapshots); sc.Cluster == "" && len(owners) > 1 {
		return fmt.Errorf("the snapshots have several owners: %s. Set cluster to the one that you mean", strings.Join(owners, ", "))
	}
	return nil
}
