// Package defrag gives a cluster's free database pages back to the disk, one member at a time.
package defrag

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"

	"etcdops/internal/cluster"
	"etcdops/internal/member"
	"etcdops/internal/ops/membership"
	"etcdops/internal/task"
	"etcdops/internal/units"
	"etcdops/internal/wait"
)

// Request says which members are worth it, and what else to do.
type Request struct {
	MinFreePercent, MinSize int64
	Compact, Disarm         bool
	Timeout                 time.Duration
}

// Outcome is what happened to each member.
type Outcome struct {
	Members     []MemberOutcome `json:"members" doc:"Every member, in the order of their turns."`
	CompactedTo int64           `json:"compacted_to,omitempty" doc:"The revision before which history was dropped."`
	Disarmed    []cluster.Alarm `json:"disarmed" doc:"The NOSPACE alarms that were cleared."`
}

// MemberOutcome is one member's part.
type MemberOutcome struct {
	member.Member
	Defragmented bool   `json:"defragmented" doc:"Whether it was defragmented; in check mode, would be."`
	SizeBefore   int64  `json:"size_before" doc:"Its database's size before, in bytes."`
	SizeAfter    int64  `json:"size_after" doc:"Its size afterwards; in check mode, the part that is in use."`
	Reason       string `json:"reason" doc:"Why it was defragmented, or was not."`
}

// Table implements module.Tabular.
func (o *Outcome) Table() [][]string {
	rows := [][]string{{"NAME", "BEFORE", "AFTER", "REASON"}}
	for _, m := range o.Members {
		rows = append(rows, []string{m.Name, units.Size(m.SizeBefore), units.Size(m.SizeAfter), m.Reason})
	}
	return rows
}

// isDue applies the thresholds. They do not hold back a cluster that is being rescued from its quota.
func (r Request) isDue(size, inUse int64, rescuing bool) (bool, string) {
	free := 100 * (size - inUse) / max(size, 1)
	switch {
	case rescuing:
		return true, "the cluster has hit its quota"
	case size < r.MinSize:
		return false, "smaller than min_db_size"
	case free < r.MinFreePercent:
		return false, fmt.Sprintf("only %d%% is free", free)
	}
	return true, fmt.Sprintf("%d%% is free", free)
}

func raised(survey cluster.Survey, kind string) []cluster.Alarm {
	return slices.DeleteFunc(slices.Clone(survey.Alarms), func(a cluster.Alarm) bool { return a.Alarm != kind })
}

// Run compacts if asked, defragments the members that are due, and then disarms if asked.
func (r Request) Run(ctx context.Context, t *task.Task, c *cluster.Cluster) (*Outcome, error) {
	survey, err := c.Inspect(ctx)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{}
	if corrupt := raised(survey, cluster.Corrupt); len(corrupt) > 0 {
		return outcome, fmt.Errorf("a CORRUPT alarm is raised on member %s, which is never cleared here: replace that member first", corrupt[0].MemberID)
	}
	if err := checkHealth(survey); err != nil {
		return outcome, err
	}
	if r.Compact {
		if outcome.CompactedTo, err = r.compact(ctx, t, c, survey); err != nil {
			return outcome, err
		}
		if survey = c.Survey(ctx, survey.View); outcome.CompactedTo != 0 {
			levelSizeInUse(survey)
		}
	}
	full := raised(survey, cluster.NoSpace)
	leader := survey.Members.Where(func(m member.Member) bool { return m.ID == survey.Leader })
	order := append(survey.Members.Without(leader...), leader...)
	count := 0
	for _, m := range order {
		entry, err := r.takeTurn(ctx, t, c, survey, m, r.Disarm && len(full) > 0)
		if outcome.Members = append(outcome.Members, entry); err != nil {
			return outcome, err
		}
		if entry.Defragmented {
			count++
			t.Diff(m.Name, units.Size(entry.SizeBefore)+"\n", units.Size(entry.SizeAfter)+"\n")
		}
	}
	t.Say("%s %d of %s.", t.Tense("Defragmented", "Would defragment"), count, units.Count(len(order), "member"))
	if !r.Disarm && len(full) > 0 {
		t.Warn("A NOSPACE alarm is raised, so the cluster takes no writes. Run this with compact and disarm.")
	} else if len(full) > 0 {
		if err = disarm(ctx, t, c, full); err == nil {
			outcome.Disarmed = full
		}
	}
	return outcome, err
}

// checkHealth allows the pause that one or two voters cannot avoid, but no pause that a member which is down would cause.
func checkHealth(survey cluster.Survey) error {
	if faults := survey.Faults.Explain(survey.Members.Voters()); faults != "" && survey.Faults.CanLose(survey.Members) < 1 {
		return fmt.Errorf("refusing to defragment: a member serves nothing meanwhile, and quorum has none to spare. %s", faults)
	}
	return nil
}

func (r Request) takeTurn(ctx context.Context, t *task.Task, c *cluster.Cluster, first cluster.Survey, m member.Member, rescuing bool) (MemberOutcome, error) {
	status := first.Probes[m.ID].Status
	entry := MemberOutcome{Member: m, SizeBefore: status.GetDbSize(), SizeAfter: status.GetDbSize()}
	isDue, reason := r.isDue(status.GetDbSize(), status.GetDbSizeInUse(), rescuing)
	switch entry.Reason = reason; {
	case !first.Faults.Healthy(first.Members).Has(m.ID):
		entry.Reason = "unhealthy"
		t.Warn("%s, so it is not defragmented.", first.Faults.Explain(member.List{m}))
		return entry, nil
	case m.Learner:
		entry.Reason = "a learner"
		return entry, nil
	case !isDue:
		return entry, nil
	case len(first.Members.Voters()) < 3:
		t.Warn("With fewer than three voters, the cluster pauses while a member is defragmented.")
	}
	if t.Check {
		t.Changed()
		entry.Defragmented, entry.SizeAfter = true, status.DbSizeInUse
		return entry, nil
	}
	survey, err := c.Inspect(ctx)
	if err == nil {
		err = cmp.Or(checkHealth(survey), survey.Faults[m.ID])
	}
	if err == nil {
		err = membership.StepDown(ctx, t, c, survey, m)
	}
	if err == nil {
		t.Progress("Defragmenting %s", m)
		err = r.defragment(ctx, survey.Probes[m.ID].Conn)
		t.Changed() // even after a timeout, since etcd goes on
	}
	if err == nil {
		entry.Defragmented = true
		// It has fallen behind meanwhile, and must be back before the next one goes.
		err = wait.Until(ctx, r.Timeout, func() error {
			survey = c.Survey(ctx, survey.View)
			entry.SizeAfter = survey.Probes[m.ID].Status.GetDbSize()
			return wait.Again(survey.Faults[m.ID])
		})
	}
	if err != nil {
		return entry, fmt.Errorf("stopped at %s, and left the rest alone: %w", m, err)
	}
	return entry, nil
}

func (r Request) defragment(ctx context.Context, conn *cluster.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	_, err := pb.NewMaintenanceClient(conn.ActiveConnection()).Defragment(ctx, &pb.DefragmentRequest{})
	if ctx.Err() != nil {
		return fmt.Errorf("it did not finish within defrag_timeout (%s), and may still be at it", units.Duration(r.Timeout))
	}
	return cluster.Plain(err)
}
