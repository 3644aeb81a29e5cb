// Package inspect reports on the snapshots in the stores, and changes nothing.
package inspect

import (
	"context"
	"errors"
	"fmt"
	"time"

	"etcdops/internal/ops/catalog"
	"etcdops/internal/snapshot"
	"etcdops/internal/store"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// Report is what the stores hold.
type Report struct {
	Snapshots []catalog.Item `json:"snapshots" doc:"The snapshots, newest first. With verify, each has sha256, or a reason why it could not be checked."`
	Latest    *catalog.Item  `json:"latest" doc:"The newest good snapshot that was taken with quorum. Null if there is none, or if there are several owners."`
	Ignored   []catalog.Item `json:"ignored" doc:"All else, each with a reason: other files, other owners and series, and snapshots that are empty, damaged or dated ahead."`
	Damaged   int            `json:"damaged" doc:"How many snapshots are empty or, with verify, fail their checksum."`
}

// Table implements module.Tabular.
func (r *Report) Table() [][]string {
	rows := [][]string{{"TIME", "SIZE", "SERIES", "NODE", "CLUSTER", "VERIFIED", "PATH"}}
	text := func(value *string) string {
		if value == nil {
			return ""
		}
		return *value
	}
	for _, s := range r.Snapshots {
		verified := ""
		if s.SHA256 != "" {
			verified = "yes"
		}
		rows = append(rows, []string{s.Time, units.Size(s.Size), text(s.Name), text(s.Node), text(s.Cluster), verified, s.Path})
	}
	return rows
}

// Request is one report.
type Request struct {
	Stores store.Options
	Query  catalog.Query
	Verify bool
	MaxAge time.Duration
}

// Run lists the stores. It fails, with the report, if one has no snapshot within MaxAge.
func (r *Request) Run(ctx context.Context, t *task.Task) (*Report, error) {
	stores, err := r.Stores.Open(t)
	if err != nil {
		return nil, err
	}
	catalogs, unpacker, err := r.Query.Search(ctx, stores)
	if err != nil {
		return nil, err
	}
	report, now := &Report{}, time.Now()
	for _, c := range catalogs {
		if r.Verify {
			if err := c.Verify(ctx, t, unpacker); err != nil {
				return nil, err
			}
		}
		c.WarnOfUnusable(t, now)
		report.Ignored = append(report.Ignored, c.Ignored...)
	}
	for _, s := range catalog.Merge(catalogs) {
		list := &report.Snapshots
		if s.Condition == snapshot.Damaged {
			report.Damaged++
		}
		if s.Condition == snapshot.Damaged || s.IsAhead(now) {
			list = &report.Ignored
		}
		*list = append(*list, catalog.Describe(s.Store, s.Snapshot, s.Flaw(now)))
	}
	t.Say("Found %s; %d ignored.", units.Count(len(report.Snapshots), "snapshot"), len(report.Ignored))

	latest, err := catalog.Latest(catalogs, r.Query.Scope, now)
	switch {
	case err != nil && r.MaxAge > 0:
		return report, fmt.Errorf("max_age cannot be checked: %w", err)
	case err != nil:
		t.Warn("There is no latest, because %v.", err)
	case latest != nil:
		report.Latest = new(catalog.Describe(latest.Store, latest.Snapshot, ""))
	}
	return report, r.checkAge(catalogs, now)
}

func (r *Request) checkAge(catalogs []*catalog.Catalog, now time.Time) (err error) {
	for i := 0; r.MaxAge > 0 && i < len(catalogs); i++ {
		where := catalogs[i].Store.Path("")
		switch newest, _ := catalog.Latest(catalogs[i:i+1], r.Query.Scope, now); {
		case newest == nil:
			err = errors.Join(err, fmt.Errorf("%s has no good snapshot, so none within max_age", where))
		case now.Sub(newest.Time) > r.MaxAge:
			err = errors.Join(err, fmt.Errorf("the newest good snapshot in %s is %s old, and max_age is %s: check the job that takes them",
				where, units.Duration(now.Sub(newest.Time).Truncate(time.Second)), units.Duration(r.MaxAge)))
		}
	}
	return err
}
