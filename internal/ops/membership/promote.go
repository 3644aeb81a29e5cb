package membership

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"etcdops/internal/cluster"
	"etcdops/internal/member"
	"etcdops/internal/task"
	"etcdops/internal/units"
	"etcdops/internal/wait"
)

// Promotion gives a learner its vote.
type Promotion struct {
	Target *Target
	// Wait is how long the learner may take to catch up.
	Wait  time.Duration
	Force bool
	// GiveUp may say why waiting longer is of no use.
	GiveUp func() error
}

// ByID is a Target for a member that is already known.
func ByID(id member.ID) *Target { return &Target{selector: member.Selector{ID: id}} }

// Run waits until the learner is up and has caught up, in check mode too, and then promotes it.
func (p Promotion) Run(ctx context.Context, t *task.Task, c *cluster.Cluster) (*Outcome, error) {
	view, err := c.Read(ctx)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{ClusterID: view.ClusterID, Members: view.Members, Connection: c.Connection}
	// A learner that has only just been started has no name yet.
	err = wait.Until(ctx, p.Wait, func() (err error) {
		if outcome.Member, err = p.Target.Find(view.Members); err != nil || outcome.Member != nil {
			return err
		}
		doubt := p.Target.ProvesAbsence(view.Members)
		if doubt == nil {
			return fmt.Errorf("no member matches %s, so none can be promoted: add it first", p.Target)
		}
		if view, err = c.Read(ctx); err != nil {
			return err
		}
		return wait.Again(doubt)
	})
	if err != nil || !outcome.Member.Learner {
		t.Say("%s is a voter already.", outcome.Member)
		return outcome, err
	}
	id, before := outcome.Member.ID, view.Members.Lines()
	t.Progress("Waiting for %s to catch up", outcome.Member)
	if view, err = p.awaitCaughtUp(ctx, c, view, id); err != nil {
		return outcome, err
	}
	if !t.Check {
		promote := change{verb: "promote " + outcome.Member.String(), request: func(ctx context.Context, conn *cluster.Conn) error {
			_, err := conn.MemberPromote(ctx, uint64(id))
			return err
		}, isDone: func(view cluster.View) bool { return view.Members.Voters().Has(id) }}
		if view, err = promote.commit(ctx, t, c, view, max(p.Wait, c.Timeout())); err != nil {
			return outcome, err
		}
	}
	t.Changed()
	outcome.Members, outcome.Member = view.Members, view.Members.Get(id)
	outcome.Member.Learner = false
	t.Diff("members of cluster "+view.ClusterID.String(), before, view.Members.Lines())
	t.Say("%s %s to a voter.", t.Tense("Promoted", "Would promote"), outcome.Member)
	return outcome, nil
}

// awaitCaughtUp asks the learner itself. etcd would promote one that caught up and then died, which can cost quorum.
func (p Promotion) awaitCaughtUp(ctx context.Context, c *cluster.Cluster, view cluster.View, id member.ID) (cluster.View, error) {
	var goal uint64
	err := wait.Until(ctx, p.Wait, func() (err error) {
		if p.GiveUp != nil {
			if err := p.GiveUp(); err != nil {
				return err
			}
		}
		if view, err = c.Read(ctx); err != nil {
			return err
		}
		learner := view.Members.Get(id)
		if learner == nil {
			return fmt.Errorf("the learner %s has been removed", id)
		}
		survey := c.Survey(ctx, view)
		// The goal stands still, or a busy cluster's learner would never reach it.
		goal = cmp.Or(goal, survey.Probes[survey.Leader].Status.GetRaftIndex())
		fault, applied := survey.Faults[id], survey.Probes[id].Status.GetRaftAppliedIndex()
		switch {
		// A learner takes no password login, but its refusal shows that it runs.
		case learner.Started && fault != nil && (p.Force || cluster.IsLearnerRefusal(fault)):
			return nil
		case fault == nil && applied < goal:
			fault = fmt.Errorf("it has applied entry %d of %d", applied, goal)
		case fault == nil:
			return nil
		}
		return wait.Again(fmt.Errorf("the learner %s has not caught up within %s: %w", learner, units.Duration(p.Wait), fault))
	})
	return view, err
}
