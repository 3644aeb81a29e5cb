package join

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"etcdops/internal/cluster"
	"etcdops/internal/datadir"
	"etcdops/internal/etcdconf"
	"etcdops/internal/member"
	"etcdops/internal/ops/membership"
	"etcdops/internal/ops/relocate"
	"etcdops/internal/ops/service"
	"etcdops/internal/task"
)

// Request is the join of this host's etcd.
type Request struct {
	service.Locator
	Name                string
	PeerURLs, Addresses []string
	Wait                time.Duration
	// PreflightOnly checks the host, and not the member list, which is about to change.
	PreflightOnly bool
	Force         bool
}

// Outcome is the result of a join.
type Outcome struct {
	Needed          bool           `json:"needed" doc:"Whether the host was not yet a healthy voter."`
	Member          *member.Member `json:"member" doc:"The host's member. Null in check mode, if it would be added."`
	PreviousDataDir string         `json:"previous_data_dir,omitempty" doc:"Where stale data was set aside."`
}

type plan struct {
	etcd      *service.Etcd
	candidate member.Candidate
	settings  etcdconf.Settings
	// existing is the member at our URLs. isUp is whether this host's etcd answers as it.
	existing *member.Member
	isUp     bool
}

// Run joins, or in check mode says what it would do. Every check comes before the first change.
func (r *Request) Run(ctx context.Context, t *task.Task, c *cluster.Cluster) (*Outcome, error) {
	p, err := r.plan(ctx, c, t.Check)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{Member: p.existing, Needed: !p.isUp || p.existing.Learner}
	switch {
	case !outcome.Needed:
		t.Say("%s is a healthy voter already.", p.existing)
		return outcome, nil
	case t.Check || r.PreflightOnly:
		if !r.PreflightOnly {
			t.Changed()
			t.Diff("members", "", fmt.Sprintln(p.candidate.Name, p.candidate.PeerURLs()))
		}
		t.Say("Would set any old data in %s aside, add %s at %v as a learner, start %s, and promote it.", p.etcd.DataDir(), p.candidate.Name, p.candidate.PeerURLs(), p.etcd)
		return outcome, nil
	}
	if err := r.apply(ctx, t, c, p, outcome); err != nil {
		return outcome, err
	}
	t.Say("%s has joined as a voter.", outcome.Member)
	if outcome.PreviousDataDir != "" {
		t.Warn("Old data was set aside in %s. Delete it when you no longer need it.", outcome.PreviousDataDir)
	}
	return outcome, nil
}

func (r *Request) plan(ctx context.Context, c *cluster.Cluster, predicting bool) (p plan, err error) {
	if p.etcd, err = r.Require(ctx); err != nil {
		return p, err
	}
	if p.etcd.Kind.IsProduct() {
		return p, errors.New(ownCommands[p.etcd.Kind])
	}
	if p.candidate, p.settings, err = r.identify(p.etcd.Settings); err != nil {
		return p, err
	}
	survey, err := c.Inspect(ctx)
	if err != nil {
		return p, err
	}
	local := c.First(ctx, p.etcd.Client().Endpoints)
	// Its URLs, and not its name, make a voter this host's: kubespray's names are positions, which shift.
	if at := survey.Members.Using(p.candidate.Peers); len(at) == 1 && survey.Faults[at[0].ID] == nil && (local == nil || local.ID == at[0].ID) {
		p.existing, p.isUp = &at[0], true
		return p, nil
	}
	if !r.PreflightOnly {
		if err := r.checkMembers(&p, survey, local, predicting); err != nil {
			return p, err
		}
	}
	return p, r.checkHost(ctx, c, p, survey, local)
}

func (r *Request) checkMembers(p *plan, survey cluster.Survey, local *cluster.Conn, predicting bool) error {
	found, elsewhere, err := p.candidate.Locate(survey.Members)
	switch {
	case err != nil:
		return err
	case elsewhere:
		return fmt.Errorf("the name %s is in use by member %s: set etcd_member_name for this host, or run replace_member.yml with old_node", found.Name, found)
	case found != nil && found.Started && !found.Learner:
		return fmt.Errorf("this host is member %s already, and %w. Start its etcd or, if its data is lost, run replace_member.yml", found, survey.Faults[found.ID])
	case local != nil && local.ClusterID == survey.ClusterID && survey.Members.Has(local.ID) && (found == nil || found.ID != local.ID):
		return fmt.Errorf("this host's etcd is member %s, at another peer URL: correct the inventory, or run replace_member.yml", survey.Members.Get(local.ID))
	}
	if p.existing = found; found != nil && !found.Started {
		return nil
	} else if found != nil {
		survey.Members = survey.Members.Without(*found)
	}
	return membership.Addition{Force: r.Force}.Check(survey, predicting)
}

func (r *Request) checkHost(ctx context.Context, c *cluster.Cluster, p plan, survey cluster.Survey, local *cluster.Conn) error {
	if local != nil && local.ClusterID != survey.ClusterID && !r.Force {
		bounded, cancel := c.Bound(ctx)
		defer cancel()
		if other, err := local.List(bounded, true); err == nil && len(other.Members) > 1 {
			return fmt.Errorf("this host's etcd serves another cluster, %s: remove it from that one first, or use force", other.Members)
		}
	}
	config, err := peerTLS(p.etcd.Settings, p.candidate)
	if err != nil {
		return err
	}
	if err := relocate.RefuseUnmounted(p.etcd.DataDir()); err != nil {
		return err
	}
	state, err := p.etcd.State(ctx)
	if err == nil {
		err = checkPort(p.settings.List("listen-peer-urls"), state.Running)
	}
	if err == nil {
		err = checkPeers(ctx, survey.Faults.Healthy(survey.Members.Voters()), config, c.Timeout())
	}
	if err == nil {
		p.settings["initial-cluster"] = "known=only-after-the-addition"
		_, err = p.etcd.PlanEdit(p.settings)
	}
	return err
}

func (r *Request) apply(ctx context.Context, t *task.Task, c *cluster.Cluster, p plan, outcome *Outcome) (err error) {
	started := time.Now().Add(-time.Second)
	if !p.isUp {
		err = r.start(ctx, t, c, p, outcome)
	}
	if outcome.Member == nil {
		return err
	}
	id := outcome.Member.ID
	if err == nil {
		var promoted *membership.Outcome
		promotion := membership.Promotion{Target: membership.ByID(id), Wait: r.Wait, Force: r.Force, GiveUp: func() error { return p.etcd.CheckUp(ctx) }}
		if promoted, err = promotion.Run(ctx, t, c); err == nil {
			outcome.Member = promoted.Member
			return membership.AwaitLocal(ctx, c, p.etcd, id, r.Wait)
		}
		err = fmt.Errorf("%w. %s", err, p.etcd.Complaint(context.WithoutCancel(ctx), started))
	}
	return withdraw(context.WithoutCancel(ctx), t, c, p, id, err)
}

// start leaves outcome.Member set once the cluster lists the newcomer.
func (r *Request) start(ctx context.Context, t *task.Task, c *cluster.Cluster, p plan, outcome *Outcome) error {
	outcome.Member = nil
	// Held, so that no reboot starts it between the old data going and the new settings coming.
	if err := p.etcd.Hold(ctx, t); err != nil {
		return err
	}
	// A learner that has started once cannot begin again with no data, so it is replaced.
	if p.existing != nil && p.existing.Started {
		if _, err := (membership.Removal{Target: membership.ByID(p.existing.ID)}).Run(ctx, t, c); err != nil {
			return err
		}
	}
	added, err := membership.Addition{Candidate: p.candidate, Force: r.Force}.Run(ctx, t, c)
	if err != nil {
		return err
	}
	outcome.Member, p.settings["initial-cluster"] = added.Member, added.InitialCluster
	edit, err := p.etcd.PlanEdit(p.settings)
	if err == nil {
		err = edit.Apply(t)
	}
	for _, dir := range []string{p.etcd.WALDir(), p.etcd.DataDir()} {
		if err == nil {
			var aside string
			aside, err = datadir.SetAside(dir)
			outcome.PreviousDataDir = cmp.Or(aside, outcome.PreviousDataDir)
		}
	}
	if err == nil {
		_, err = p.etcd.Become(ctx, t, func(s *service.State) { *s = service.State{Running: true, Enabled: true} })
	}
	return err
}

// withdraw takes a learner that failed out again. One that may have got its vote is left running.
func withdraw(ctx context.Context, t *task.Task, c *cluster.Cluster, p plan, id member.ID, cause error) error {
	view, err := c.Read(ctx)
	if err == nil && view.Members.Voters().Has(id) {
		return cause
	}
	if err == nil {
		_, err = p.etcd.Become(ctx, t, func(s *service.State) { *s = service.State{} })
	}
	if err == nil {
		_, err = membership.Removal{Target: membership.ByID(id)}.Run(ctx, t, c)
	}
	if err != nil {
		return errors.Join(cause, fmt.Errorf("the learner %s could not be removed again, so run this again or remove_member.yml: %w", id, err))
	}
	return fmt.Errorf("%s did not join, and was removed again: %w", p.candidate.Name, cause)
}
