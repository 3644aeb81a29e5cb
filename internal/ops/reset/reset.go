// Package reset stops a host's etcd and removes its data, wherever that was moved.
package reset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"etcdops/internal/cluster"
	"etcdops/internal/datadir"
	"etcdops/internal/member"
	"etcdops/internal/ops/catalog"
	"etcdops/internal/ops/membership"
	"etcdops/internal/ops/relocate"
	"etcdops/internal/ops/service"
	"etcdops/internal/retention"
	"etcdops/internal/snapshot"
	"etcdops/internal/store"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// Request is the reset of one of a host's etcds.
type Request struct {
	service.Locator
	// DataDir is used where no installation names one.
	DataDir, SnapshotDir string
	Inventory            map[string][]string
	Host                 string
	AlsoResetting        []string
	Force                bool
	Connection           cluster.Options
}

// Outcome is the result of a reset.
type Outcome struct {
	Needed    bool     `json:"needed" doc:"Whether there was anything to do."`
	Removed   []string `json:"removed" doc:"The directories and links that were emptied or removed."`
	Snapshots []string `json:"snapshots" doc:"The snapshots that were deleted."`
}

// Run checks all before it stops anything.
func (r *Request) Run(ctx context.Context, t *task.Task) (*Outcome, error) {
	e, err := r.Find(ctx)
	if err != nil {
		return nil, err
	}
	removal, state := relocate.Removal{Paths: []string{r.DataDir}, FollowUnlinked: true}, service.State{}
	if removal.Manager.Timeout = time.Minute; e != nil {
		removal.Paths = slices.DeleteFunc([]string{e.WALDir(), e.DataDir()}, func(dir string) bool { return dir == "" })
		if state, err = e.State(ctx); err != nil {
			return nil, err
		}
	}
	data, err := removal.Plan()
	if err != nil {
		return nil, err
	}
	snapshots, err := r.snapshots(ctx)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{Removed: data.Removed(), Snapshots: snapshots}
	outcome.Needed = data.IsNeeded() || state.Running || state.Enabled || len(snapshots) > 0
	if !r.Force && (data.IsNeeded() || state.Running) {
		if err := r.checkMembership(ctx, t, e, data); err != nil {
			return nil, err
		}
	}
	if e != nil {
		if _, err := e.Become(ctx, t, func(s *service.State) { *s = service.State{} }); err != nil {
			return outcome, err
		}
	}
	if t.Check && data.IsNeeded() {
		t.Changed() // the lock is not tried, since a real run stops etcd first
	} else if !t.Check {
		_, err = data.Apply(ctx, t)
	}
	if err == nil {
		err = r.deleteSnapshots(ctx, t, snapshots)
	}
	t.Say("%s etcd, and %s %s and %s.", t.Tense("Stopped", "Would stop"), t.Tense("deleted", "delete"),
		cmp.Or(strings.Join(outcome.Removed, ", "), "no data"), units.Count(len(snapshots), "snapshot"))
	return outcome, err
}

// checkMembership needs no quorum: the members of a cluster that has lost it hold the only way back.
func (r *Request) checkMembership(ctx context.Context, t *task.Task, e *service.Etcd, data *relocate.RemovalPlan) error {
	c, err := cluster.Open(r.Connection)
	if err != nil {
		return fmt.Errorf("cannot tell whether this host is still a member (force skips this check): %w", err)
	}
	defer c.Close()
	survey, err := c.Glance(ctx)
	isIdle := !slices.ContainsFunc(data.Dirs, func(dir string) bool { return datadir.CheckIdle(dir) != nil })
	if errors.Is(err, cluster.ErrAllDown) && isIdle {
		t.Warn("No member answers, so the cluster is taken to be gone.")
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot tell whether this host is still a member (force skips this check): %w", err)
	}
	inventory := member.ParseInventory(r.Inventory)
	own := inventory.MembersOf(survey.Members, r.Host)
	if e != nil {
		if local := membership.Local(ctx, c, survey.View, e.Installation); local != nil {
			own = append(own.Without(*local), *local)
		}
	}
	staying := survey.Members.Without(own...).Without(inventory.MembersOf(survey.Members, r.AlsoResetting...)...)
	if len(own) > 0 && len(staying) > 0 {
		return fmt.Errorf("refusing to reset: this host is still member %s of a live cluster, with %s. Remove it first (remove_member.yml), or reset all the members in one run", own, staying)
	}
	return nil
}

func (r *Request) snapshots(ctx context.Context) ([]string, error) {
	if r.SnapshotDir == "" {
		return nil, nil
	}
	found, err := catalog.Read(ctx, store.Local{Dir: r.SnapshotDir}, snapshot.Recognizer{Zone: time.UTC})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	ours := slices.DeleteFunc(found.Snapshots, func(s snapshot.Snapshot) bool { return s.Layout != snapshot.Own })
	if (retention.Scope{}).CheckOwners(ours) != nil {
		return nil, fmt.Errorf("%s holds snapshots of several clusters (%s), so they are not deleted here", r.SnapshotDir, strings.Join(snapshot.Owners(ours), ", "))
	}
	var names []string
	for _, s := range ours {
		names = append(names, s.Entry)
	}
	return names, nil
}

func (r *Request) deleteSnapshots(ctx context.Context, t *task.Task, names []string) error {
	if len(names) == 0 {
		return nil
	}
	if t.Changed(); t.Check {
		return nil
	}
	for name, err := range (store.Local{Dir: r.SnapshotDir}).Delete(ctx, names) {
		return fmt.Errorf("cannot delete %s: %w", name, err)
	}
	return nil
}
