package catalog

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"etcdops/internal/option"
	"etcdops/internal/retention"
	"etcdops/internal/snapfile"
	"etcdops/internal/snapshot"
	"etcdops/internal/store"
	"etcdops/internal/task"
	"etcdops/internal/wait"
)

// Query is the options that pick snapshots from a store.
type Query struct {
	Scope        retention.Scope
	IdentityFile string

	pattern *snapshot.Pattern
	zone    *time.Location
}

// Declare adds them. What an absent name means differs between modules, so each words that itself.
func (q *Query) Declare(s *option.Set, withoutName string) {
	s.String(&q.Scope.Series, "name", "The series. "+withoutName)
	s.String(&q.Scope.Cluster, "cluster", "The owner. Other clusters' snapshots are ignored, and so are unmarked ones.").NeverEmpty()
	s.Bool(&q.Scope.IncludeUnmarked, "include_unmarked", "With cluster, take snapshots that record no owner for its own.")
	s.Parsed(option.Into(&q.pattern, snapshot.ParsePattern), "pattern", "Recognise only the files with such a name: strftime fields and *, as in backup-*-%Y%m%d-%H%M.db.gz.")
	s.Parsed(option.Into(&q.zone, time.LoadLocation), "time_zone", "The time zone of names that carry none (kubespray's, OpenShift's, a script's), such as UTC or Europe/Paris. Without it, the host's.")
	s.Path(&q.IdentityFile, "age_identity_file", "A file of age keys, for reading encrypted snapshots.")
}

// Prepare checks the options against each other, and loads the keys.
func (q *Query) Prepare() (snapfile.Unpacker, error) {
	if q.pattern != nil && q.Scope.Series != "" {
		return snapfile.Unpacker{}, errors.New("name and pattern exclude each other: all that a pattern matches is one series")
	}
	q.Scope.AnySeries = q.Scope.AnySeries || q.pattern != nil
	identities, err := snapfile.ReadIdentities(q.IdentityFile)
	return snapfile.Unpacker{Identities: identities, Limit: snapfile.DefaultLimit}, err
}

// Recognizer reads names as the query asks.
func (q *Query) Recognizer() snapshot.Recognizer {
	if q.zone == nil {
		return snapshot.Recognizer{Pattern: q.pattern, Series: q.Scope.Series, Zone: time.Local}
	}
	return snapshot.Recognizer{Pattern: q.pattern, Series: q.Scope.Series, Zone: q.zone}
}

// Search lists the stores, narrowed to the query. Without a name it takes every series.
func (q *Query) Search(ctx context.Context, stores []store.Store) ([]*Catalog, snapfile.Unpacker, error) {
	q.Scope.AnySeries = q.Scope.Series == ""
	unpacker, err := q.Prepare()
	if err != nil {
		return nil, unpacker, err
	}
	catalogs, err := ReadAll(ctx, stores, q.Recognizer())
	if err != nil {
		return nil, unpacker, err
	}
	for _, c := range catalogs {
		c.Narrow(q.Scope)
	}
	return catalogs, unpacker, nil
}

// Narrow moves the snapshots that are out of scope to Ignored.
func (c *Catalog) Narrow(scope retention.Scope) {
	inScope := c.Snapshots[:0]
	for _, s := range c.Snapshots {
		if reason := scope.Excludes(s); reason != "" {
			c.Ignored = append(c.Ignored, Describe(c.Store, s, reason))
		} else {
			inScope = append(inScope, s)
		}
	}
	c.Snapshots = inScope
}

// verifyParallel hides a store's latency without holding many decoders' buffers.
const verifyParallel = 4

// Verify reads every snapshot that is taken to be good, and records its condition.
func (c *Catalog) Verify(ctx context.Context, t *task.Task, unpacker snapfile.Unpacker) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(verifyParallel)
	for i := range c.Snapshots {
		s := &c.Snapshots[i]
		if s.Condition != snapshot.Good {
			continue
		}
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			t.Progress("Verifying %s", c.Store.Path(s.Entry))
			object, err := c.Store.Open(ctx, s.File())
			if err == nil {
				defer object.Close()
				s.SHA256, err = unpacker.Verify(ctx, object)
			}
			switch {
			case errors.Is(err, wait.ErrStalled): // each of the others would take as long to fail
				return fmt.Errorf("cannot verify %s: %w", c.Store.Path(s.Entry), err)
			case errors.Is(err, snapfile.ErrDamaged):
				s.Condition, s.Problem = snapshot.Damaged, err.Error()
			case err != nil:
				s.Condition, s.Problem = snapshot.Doubtful, fmt.Sprintf("cannot be checked: %v", err)
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// WarnOfUnusable tells of the snapshots that do not count as backups, in a few lines however many they are.
func (c *Catalog) WarnOfUnusable(t *task.Task, now time.Time) {
	const most = 5
	count := 0
	for _, s := range c.Snapshots {
		if s.IsUsable(now) {
			continue
		}
		if count++; count <= most {
			t.Warn("%s does not count: %s.", c.Store.Path(s.Entry), s.Flaw(now))
		}
	}
	if count > most {
		t.Warn("%d more snapshots in %s do not count.", count-most, c.Store.Path(""))
	}
}
