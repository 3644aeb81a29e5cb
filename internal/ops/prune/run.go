package prune

import (
	"context"
	"errors"
	"fmt"

	"etcdops/internal/ops/catalog"
	"etcdops/internal/store"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// Request is one run of pruning.
type Request struct {
	Stores   store.Options
	Query    catalog.Query
	Policies Policies
	Verify   bool
}

// Run plans for every store before it deletes in any.
func (r *Request) Run(ctx context.Context, t *task.Task) (*Outcome, error) {
	stores, err := r.Stores.Open(t)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{}
	catalogs, err := r.plan(ctx, t, stores)
	if err != nil {
		return outcome, fmt.Errorf("nothing was deleted: %w", err)
	}
	for _, c := range catalogs {
		err = errors.Join(err, outcome.Prune(ctx, t, c, r.Policies.For(c.Store.Kind())))
	}
	t.Say("%s %s (%s); %d kept, %d ignored.", t.Tense("Deleted", "Would delete"),
		units.Count(len(outcome.Deleted), "snapshot"), units.Size(outcome.FreedBytes), len(outcome.Kept), len(outcome.Ignored))
	return outcome, err
}

func (r *Request) plan(ctx context.Context, t *task.Task, stores []store.Store) ([]*catalog.Catalog, error) {
	unpacker, err := r.Query.Prepare()
	if err != nil {
		return nil, err
	}
	catalogs, err := catalog.ReadAll(ctx, stores, r.Query.Recognizer())
	if err != nil {
		return nil, err
	}
	for _, c := range catalogs {
		if err := r.Query.Scope.CheckOwners(c.Snapshots); err != nil {
			return nil, fmt.Errorf("in %s %w (and include_unmarked to count the unmarked ones with it)", c.Store.Path(""), err)
		}
	}
	for _, c := range catalogs {
		found := len(c.Snapshots)
		if c.Narrow(r.Query.Scope); found > 0 && len(c.Snapshots) == 0 {
			t.Warn("None of the snapshots in %s is of this cluster and series: see ignored for the reasons.", c.Store.Path(""))
		}
		if r.Verify {
			if err := c.Verify(ctx, t, unpacker); err != nil {
				return nil, err
			}
		}
	}
	return catalogs, nil
}
