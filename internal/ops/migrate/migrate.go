package migrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"etcdops/internal/cluster"
	"etcdops/internal/etcdconf"
	"etcdops/internal/member"
	"etcdops/internal/ops/membership"
	"etcdops/internal/ops/relocate"
	"etcdops/internal/ops/service"
	"etcdops/internal/task"
)

// Request is the move of one member.
type Request struct {
	service.Locator
	Path, InventoryDir string
	Link               relocate.Link
	RequireMount       bool
	Wait               time.Duration
	Connection         cluster.Options
}

// Outcome is the result of the move.
type Outcome struct {
	Src          string        `json:"src" doc:"The data directory that etcd was configured with."`
	Path         string        `json:"path" doc:"Where the data is now."`
	Link         relocate.Link `json:"link" doc:"What is left at src: none, symlink or bind."`
	Method       string        `json:"method,omitempty" doc:"rename or copy."`
	Bytes        int64         `json:"bytes" doc:"The size of the data."`
	Needed       bool          `json:"needed" doc:"Whether there was anything to do."`
	Reconfigured bool          `json:"reconfigured" doc:"Whether etcd's configuration was rewritten."`
	WasLeader    bool          `json:"was_leader" doc:"Whether the member led the cluster."`
	WasHeld      bool          `json:"was_held" doc:"Whether an interrupted run had left etcd stopped."`
}

type plan struct {
	choice
	etcd  *service.Etcd
	state service.State
	move  relocate.Move
	data  *relocate.Plan
	edit  service.Edit
}

func (r *Request) plan(ctx context.Context) (p plan, err error) {
	if p.etcd, err = r.Require(ctx); err != nil {
		return p, err
	}
	if p.state, err = p.etcd.State(ctx); err != nil {
		return p, err
	}
	src := p.etcd.DataDir()
	// A WAL directory elsewhere stays where it is. One inside the data directory moves along.
	settings := etcdconf.Settings{"data-dir": r.Path}
	if wal, isInside := etcdconf.Rebase(p.etcd.WALDir(), src, r.Path); isInside {
		settings["wal-dir"] = wal
	}
	if src != r.Path {
		edit, uneditable := p.etcd.PlanEdit(settings)
		if p.choice, err = choose(situation{p.etcd.Kind, r.Link, r.InventoryDir == r.Path, uneditable}); err != nil {
			return p, err
		}
		if p.rewrite {
			p.edit = edit
		}
	}
	p.move = relocate.Move{Src: src, Path: r.Path, Link: p.link, RequireMount: r.RequireMount, Units: p.etcd.Users(), Manager: p.etcd.Manager}
	p.data, err = p.move.Plan()
	return p, err
}

// Run moves this host's member, or in check mode says how.
func (r *Request) Run(ctx context.Context, t *task.Task) (*Outcome, error) {
	p, err := r.plan(ctx)
	if err != nil {
		return nil, err
	}
	// etcd may be held for another reason, such as a removal, so a hold alone is not an unfinished move.
	outcome := &Outcome{
		Src: p.move.Src, Path: r.Path, Link: cmp.Or(p.link, relocate.None), Method: p.data.Method, Bytes: p.data.Bytes, Reconfigured: p.edit.IsNeeded(),
		Needed: p.data.IsNeeded || p.edit.IsNeeded() || (p.state.Held && relocate.WasMovedTo(r.Path)), WasHeld: p.state.Held,
	}
	if !outcome.Needed {
		t.Say("The data is in %s already.", r.Path)
		return outcome, nil
	}
	if p.warning != "" {
		t.Warn("%s", p.warning)
	}
	c, err := cluster.Open(r.Connection)
	if err != nil {
		return outcome, err
	}
	defer c.Close()
	var self member.Member
	var survey cluster.Survey
	downtime := ""
	if p.state.Running {
		if survey, self, err = checkQuorum(ctx, c, p.etcd); err != nil {
			return outcome, err
		}
		if outcome.WasLeader = survey.Leader == self.ID; len(survey.Members.Voters()) == 1 && !self.Learner {
			downtime = " It is the only member, so there is downtime until it is back."
			t.Warn("This is the cluster's only member: there is downtime while its data moves.")
		}
	} else if !p.state.Held {
		p.staysStopped = true
		t.Warn("%s was not running, and is left stopped.", p.etcd)
	}
	if t.Check {
		t.Changed()
		t.Diff("data directory", p.move.Src+"\n", r.Path+"\n")
		err = p.edit.Apply(t)
	} else if err = membership.StepDown(ctx, t, c, survey, self); err == nil {
		err = r.apply(ctx, t, c, p, self.ID)
	}
	t.Say("%s", p.summary(t)+downtime)
	return outcome, err
}

func (p plan) summary(t *task.Task) string {
	text := fmt.Sprintf("%s %s.", t.Tense("Finished the move and started", "Would finish the move and start"), p.etcd)
	if p.data.IsNeeded {
		text = fmt.Sprintf("%s %s, and %s %s.", t.Tense("Stopped", "Would stop"), p.etcd, t.Tense("moved", "move"), p.data)
	}
	if p.edit.IsNeeded() {
		text += fmt.Sprintf(" %s %s.", t.Tense("Rewrote", "Would rewrite"), p.etcd.Config)
	}
	return text
}

func checkQuorum(ctx context.Context, c *cluster.Cluster, e *service.Etcd) (cluster.Survey, member.Member, error) {
	survey, err := c.Inspect(ctx)
	if err != nil {
		return survey, member.Member{}, err
	}
	self := membership.Local(ctx, c, survey.View, e.Installation)
	if self == nil {
		return survey, member.Member{}, fmt.Errorf("%s runs here, but is not one of the members %s: check the endpoints, or stop it first", e, survey.Members)
	}
	return survey, *self, member.CheckStop(survey.Members, *self, survey.Faults)
}

func (r *Request) apply(ctx context.Context, t *task.Task, c *cluster.Cluster, p plan, id member.ID) error {
	if err := p.etcd.Hold(ctx, t); err != nil {
		return err
	}
	// Planned again, since etcd has written since.
	data, err := p.move.Plan()
	if err == nil {
		err = data.Apply(ctx, t)
	}
	edited := false
	if err == nil {
		err = p.edit.Apply(t)
		edited = err == nil
	}
	if err == nil {
		err = r.resume(ctx, t, c, p, id)
	}
	if err == nil {
		return nil
	}
	if data != nil && data.IsHalfway() || (p.state.Held && !edited && (data == nil || !data.IsNeeded)) {
		return fmt.Errorf("%w. %s stays stopped until this is run again", err, p.etcd)
	}
	// The way back must not be cut short by the signal that may have ended the way there.
	ctx = context.WithoutCancel(ctx)
	back := p.etcd.Hold(ctx, t)
	if back == nil && data != nil {
		back = data.Undo(ctx, t)
	}
	if back == nil && edited {
		back = p.edit.Undo()
	}
	if p.staysStopped = !p.state.Running && !p.state.Held; back == nil {
		back = r.resume(ctx, t, c, p, id)
	}
	if back != nil {
		return errors.Join(fmt.Errorf("the move failed: %w", err), fmt.Errorf("putting the member back failed too, so see to it now: %w", back))
	}
	return fmt.Errorf("the move failed, and the member was put back as it was: %w", err)
}

func (r *Request) resume(ctx context.Context, t *task.Task, c *cluster.Cluster, p plan, id member.ID) error {
	if p.staysStopped {
		_, err := p.etcd.Become(ctx, t, func(s *service.State) { s.Held = false })
		return err
	}
	if err := p.etcd.Start(ctx, t); err != nil {
		return err
	}
	return membership.AwaitLocal(ctx, c, p.etcd, id, r.Wait)
}
