package membership

import (
	"cmp"
	"context"
	"fmt"

	"etcdops/internal/cluster"
	"etcdops/internal/member"
	"etcdops/internal/task"
)

// Outcome is the result of a change of membership.
type Outcome struct {
	ClusterID      member.ID          `json:"cluster_id,omitempty" doc:"The cluster's ID, in hexadecimal."`
	Member         *member.Member     `json:"member" doc:"The member that was acted on. Null if there was none to remove."`
	Members        member.List        `json:"members" doc:"The members afterwards; in check mode, as they would be."`
	InitialCluster string             `json:"initial_cluster,omitempty" doc:"For present: the value of etcd's initial-cluster setting for the new member."`
	WasHealthy     bool               `json:"was_healthy" doc:"Whether the member to be removed was serving."`
	NewLeader      *member.Member     `json:"new_leader,omitempty" doc:"The member that took over, if the leader left."`
	Connection     cluster.Connection `json:"connection" doc:"How the cluster was reached."`
}

// Removal takes one member out of its cluster.
type Removal struct {
	Target *Target
	// AlsoLeaving names the inventory hosts that the same run removes.
	AlsoLeaving []string
	Force       bool
	// OnlyIfUnhealthy is for a replacement at the same address, where a rerun finds the newcomer.
	OnlyIfUnhealthy bool
}

type removalPlan struct {
	survey cluster.Survey
	target member.Member
	// via is the survivor that takes the request, and the leadership if the target has it. It may be nil under Force.
	via      *member.Member
	handOver bool
}

func (r Removal) plan(survey cluster.Survey, target member.Member, predicting bool) (removalPlan, error) {
	others := r.Target.inventory().MembersOf(survey.Members, r.AlsoLeaving...).Without(target)
	if err := member.CheckRemoval(survey.Members, append(member.List{target}, others...), survey.Faults, r.Force); err != nil {
		return removalPlan{}, err
	}
	// If the end state has quorum, so has each step when the unhealthy leave first. A real run checks its step too.
	if !predicting {
		if err := member.CheckRemoval(survey.Members, member.List{target}, survey.Faults, r.Force); err != nil {
			return removalPlan{}, err
		}
	}
	rest := survey.Members.Without(target)
	plan := removalPlan{survey: survey, target: target, via: cmp.Or(survey.Successor(rest.Without(others...)), survey.Successor(rest))}
	if survey.Leader == target.ID {
		if plan.handOver = plan.via != nil && survey.Faults[target.ID] == nil; !plan.handOver && !r.Force {
			return plan, fmt.Errorf("refusing to remove %s: it leads, and cannot be asked to hand over (%s). Add its client URL to endpoints, or use force and accept an election",
				target, survey.Faults.Explain(member.List{target}))
		}
	}
	return plan, nil
}

// Run removes the member, or in check mode predicts that.
func (r Removal) Run(ctx context.Context, t *task.Task, c *cluster.Cluster) (*Outcome, error) {
	view, err := c.Read(ctx)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{ClusterID: view.ClusterID, Members: view.Members, Connection: c.Connection}
	if id := r.Target.selector.ID; r.OnlyIfUnhealthy && id != 0 && !view.Members.Has(id) {
		r.Target.selector.ID = 0 // it has been replaced, or the ID is mistyped: the address decides
	}
	if outcome.Member, err = r.Target.Find(view.Members); err != nil {
		return outcome, err
	}
	if outcome.Member == nil {
		t.Say("No member matches %s: nothing to remove.", r.Target)
		return outcome, r.Target.ProvesAbsence(view.Members)
	}
	target := *outcome.Member
	survey := c.Survey(ctx, view)
	if r.OnlyIfUnhealthy && r.Target.selector.ID == 0 && survey.Faults[target.ID] == nil {
		t.Say("%s is healthy, and stays.", target)
		outcome.Member, outcome.WasHealthy = nil, true
		return outcome, nil
	}
	plan, err := r.plan(survey, target, t.Check)
	if err != nil {
		return outcome, err
	}
	outcome.WasHealthy = plan.survey.Faults[target.ID] == nil
	if !t.Check {
		if plan, err = r.apply(ctx, t, c, plan); err != nil {
			return outcome, err
		}
	}
	t.Changed()
	outcome.Members = plan.survey.Members.Without(target)
	handOver := ""
	if plan.handOver {
		outcome.NewLeader = plan.via
		handOver = fmt.Sprintf(", after it %s the leadership to %s", t.Tense("handed", "hands"), plan.via.Name)
	}
	t.Diff("members of cluster "+view.ClusterID.String(), view.Members.Lines(), outcome.Members.Lines())
	t.Say("%s member %s%s. Voters left: %d, of which %d healthy.", t.Tense("Removed", "Would remove"), target, handOver,
		len(outcome.Members.Voters()), len(plan.survey.Faults.Healthy(outcome.Members.Voters())))
	return outcome, nil
}

// apply carries the plan out, and returns the one that it followed. It plans again before each retry, as health may have changed.
func (r Removal) apply(ctx context.Context, t *task.Task, c *cluster.Cluster, plan removalPlan) (removalPlan, error) {
	done, target, isRetry := plan, plan.target, false
	removal := change{
		verb: "remove " + target.String(),
		prepare: func(view cluster.View) (_ *cluster.Conn, err error) {
			if isRetry {
				if plan, err = r.plan(c.Survey(ctx, view), target, false); err != nil {
					return nil, err
				}
			}
			if isRetry = true; plan.handOver {
				t.Progress("Handing the leadership to %s", plan.via)
				if err := c.HandOver(ctx, plan.survey, *plan.via); err != nil {
					return nil, err
				}
				t.Changed()
				done = plan
			}
			t.Progress("Removing %s", target)
			return plan.conn(), nil
		},
		request: func(ctx context.Context, conn *cluster.Conn) error {
			_, err := conn.MemberRemove(ctx, uint64(target.ID))
			return err
		},
		isDone: func(view cluster.View) bool { return !view.Members.Has(target.ID) },
	}
	view, err := removal.commit(ctx, t, c, plan.survey.View, c.Timeout())
	done.survey.View = view
	return done, err
}

func (p removalPlan) conn() *cluster.Conn {
	if p.via == nil {
		return p.survey.Via
	}
	return p.survey.Probes[p.via.ID].Conn
}
