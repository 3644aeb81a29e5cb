package save

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"etcdops/internal/cluster"
	"etcdops/internal/ops/catalog"
	"etcdops/internal/ops/prune"
	"etcdops/internal/snapfile"
	"etcdops/internal/snapshot"
	"etcdops/internal/store"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// Outcome is the result of a snapshot.
type Outcome struct {
	Snapshots  []catalog.Item     `json:"snapshots" doc:"The new snapshot in each store that got it. In check mode its name is an example, and its size 0."`
	Fresh      []catalog.Item     `json:"fresh" doc:"For each store that min_interval skipped, the snapshot that was fresh enough."`
	Deleted    []catalog.Item     `json:"deleted" doc:"The snapshots that retention deleted."`
	Cluster    string             `json:"cluster" doc:"The owner that the snapshot names."`
	Revision   int64              `json:"revision" doc:"The revision of the read just before the snapshot, which holds at least that."`
	SHA256     string             `json:"sha256" doc:"The checksum that ends etcd's stream. It is not that of a packed file."`
	Stale      bool               `json:"stale" doc:"Whether it was taken without quorum."`
	Endpoint   string             `json:"endpoint" doc:"The member that served it."`
	Seconds    float64            `json:"seconds" doc:"How long it took until the snapshot was safe."`
	Connection cluster.Connection `json:"connection" doc:"How the cluster was reached."`
}

// Table implements module.Tabular.
func (o *Outcome) Table() [][]string {
	rows := [][]string{{"", "PATH", "SIZE"}}
	for i, items := range [][]catalog.Item{o.Snapshots, o.Fresh, o.Deleted} {
		for _, item := range items {
			rows = append(rows, []string{[]string{"new", "fresh", "deleted"}[i], item.Path, units.Size(item.Size)})
		}
	}
	return rows
}

// run is one snapshot in the making.
type run struct {
	*Request
	task    *task.Task
	started time.Time
	targets []*target
	packer  snapfile.Packer
	name    snapshot.OwnName
	outcome Outcome
}

// Run takes the snapshot, prunes each store that got it, and reports to the metrics file whatever happened.
func (r *Request) Run(ctx context.Context, t *task.Task) (*Outcome, error) {
	kinds, err := r.Stores.Kinds(t)
	if err != nil {
		return nil, err
	}
	r.Stores.Timeout = r.connection.Timeout
	s := &run{Request: r, task: t, started: time.Now()}
	for _, kind := range kinds {
		to := &target{kind: kind, rules: r.policies.For(kind)}
		to.store, to.err = r.Stores.OpenKind(kind)
		s.targets = append(s.targets, to)
	}
	err = s.take(ctx)
	s.outcome.Seconds = time.Since(s.started).Round(time.Millisecond).Seconds()
	err = errors.Join(err, s.finish(ctx))
	if r.MetricsFile != "" && !t.Check {
		err = errors.Join(err, s.writeMetrics())
	}
	return &s.outcome, err
}

func (s *run) waiting() []*target {
	return slices.DeleteFunc(slices.Clone(s.targets), func(to *target) bool { return !to.isWaiting() })
}

// take asks one voter after another, until each store has the snapshot or has failed.
func (s *run) take(ctx context.Context) (err error) {
	if s.packer, err = s.Validate(); err != nil || len(s.waiting()) == 0 {
		return err
	}
	c, err := cluster.Open(s.connection)
	if err != nil {
		return err
	}
	defer c.Close()
	s.outcome.Connection = c.Connection
	view, err := c.Read(ctx)
	switch {
	case errors.Is(err, cluster.ErrNoQuorum) && s.allowStale:
		s.outcome.Stale = true
		s.task.Warn("The cluster has no quorum, so this snapshot may lack recent writes. It is in the series %s%s, and nothing is pruned.", s.Request.name, snapshot.StaleSuffix)
	case errors.Is(err, cluster.ErrNoQuorum):
		return fmt.Errorf("%w. To save one member's data all the same, set allow_stale", err)
	case err != nil:
		return err
	}
	var faults []string
	for from, err := range sources(ctx, c, view) {
		if err == nil && s.name.Cluster == "" {
			if err := s.prepare(ctx, from); err != nil {
				return err
			}
		}
		if err == nil {
			err = s.takeFrom(ctx, c, from)
		}
		if err == nil {
			for _, fault := range faults {
				s.task.Warn("Another member served the snapshot, after %s.", fault)
			}
			return nil
		}
		if faults = append(faults, fmt.Sprintf("%s failed: %v", from.conn.Endpoint, err)); ctx.Err() != nil {
			break
		}
	}
	return fmt.Errorf("no member served a whole snapshot: %s", strings.Join(faults, "; "))
}

// prepare settles the name, and which stores need the snapshot.
func (s *run) prepare(ctx context.Context, from source) (err error) {
	s.name = snapshot.OwnName{Name: s.Request.name, Cluster: s.owner, Compressed: s.packer.Compress, Encrypted: len(s.packer.Recipients) > 0}
	if s.outcome.Stale {
		s.name.Name += snapshot.StaleSuffix
	}
	if s.name.Node, err = s.nodeName(); err == nil && s.owner == "" {
		s.name.Cluster, err = from.owner(s.task)
	}
	if err := cmp.Or(err, s.name.Validate()); err != nil {
		return err
	}
	s.outcome.Cluster = s.name.Cluster
	for _, to := range s.waiting() {
		if s.minInterval > 0 {
			to.findFresh(ctx, s.task, s.name, s.minInterval)
		}
		switch {
		case s.task.Check:
			to.err = to.predict(ctx)
		case to.kind == store.KindLocal: // first, as the space may be needed
			to.discardAbandoned(ctx, s.task, s.name)
		}
	}
	return nil
}

func (s *run) takeFrom(ctx context.Context, c *cluster.Cluster, from source) (err error) {
	s.name.Time, s.name.Nonce = time.Now(), rand.Uint32()
	taken, _ := snapshot.Recognizer{}.File(s.name.String())
	if !s.task.Check {
		if taken.SHA256, taken.Size, err = transfer(ctx, s.task, c, from.conn, s.packer, taken.Entry, s.waiting()); err != nil {
			return err
		}
	}
	for _, to := range s.waiting() {
		to.saved = &taken
		s.outcome.Revision, s.outcome.SHA256, s.outcome.Endpoint = from.revision, taken.SHA256, from.conn.Endpoint
		s.task.Changed()
	}
	return nil
}

// finish prunes the stores that got the snapshot, and sums up.
func (s *run) finish(ctx context.Context) (err error) {
	var pruned prune.Outcome
	var places []string
	for _, to := range s.targets {
		switch {
		case to.err != nil:
			err = errors.Join(err, fmt.Errorf("the %s store got no snapshot, and was not pruned: %w", to.kind, to.err))
		case to.fresh != nil:
			s.outcome.Fresh = append(s.outcome.Fresh, catalog.Describe(to.store, *to.fresh, "fresher than min_interval"))
		case to.saved != nil:
			s.outcome.Snapshots = append(s.outcome.Snapshots, catalog.Describe(to.store, *to.saved, ""))
			places = append(places, to.store.Path(""))
			s.task.Diff(to.store.Path(""), "", to.saved.Entry+"\n")
			if to.kind == store.KindS3 && !s.task.Check { // only now, so that a server which is down is waited for once
				to.discardAbandoned(ctx, s.task, s.name)
			}
			if to.rules.Policy.IsSet() && !s.outcome.Stale {
				if to.pruneErr = to.prune(ctx, s.task, s.name, &pruned); to.pruneErr != nil {
					err = errors.Join(err, fmt.Errorf("%s was not pruned: %w", to.store.Path(""), to.pruneErr))
				}
			}
		}
	}
	s.outcome.Deleted = pruned.Deleted
	if len(places) == 0 {
		s.task.Say("Every store has a snapshot that is fresher than min_interval.")
		return err
	}
	saved := fmt.Sprintf("%s revision %d to %s", s.task.Tense("Saved", "Would save"), s.outcome.Revision, strings.Join(places, " and "))
	s.task.Say("%s, and %s %s.", saved, s.task.Tense("deleted", "delete"), units.Count(len(pruned.Deleted), "older snapshot"))
	if err != nil {
		return fmt.Errorf("%s, but %w", saved, err)
	}
	return nil
}
