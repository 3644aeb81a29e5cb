package membership

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"

	"etcdops/internal/cluster"
	"etcdops/internal/member"
	"etcdops/internal/task"
)

// Addition makes a candidate a learner, which has no vote and so can never cost quorum.
type Addition struct {
	Candidate      member.Candidate
	UpdatePeerURLs bool
	Force          bool
}

// Check refuses what etcd would refuse, for a list that does not have the candidate.
// etcd does not tell how many learners it allows, so a prediction takes its default of one.
func (a Addition) Check(survey cluster.Survey, predicting bool) error {
	if learners := survey.Members.Without(survey.Members.Voters()...); predicting && len(learners) > 0 {
		return fmt.Errorf("there is a learner already, %s, and etcd allows one unless its max-learners is raised: promote or remove that one first", learners)
	}
	if faults := survey.Faults.Explain(survey.Members.Voters()); faults != "" && !a.Force {
		return fmt.Errorf("etcd adds no member while a voter is down: %s. Repair it, or remove it first (replace_member.yml does both steps)", faults)
	}
	return nil
}

// Run adds the learner unless a member has its URLs.
func (a Addition) Run(ctx context.Context, t *task.Task, c *cluster.Cluster) (*Outcome, error) {
	view, err := c.Read(ctx)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{ClusterID: view.ClusterID, Members: view.Members, Connection: c.Connection}
	found, elsewhere, err := a.Candidate.Locate(view.Members)
	wanted := member.Member{Learner: true, ClientURLs: []string{}}
	switch {
	case err != nil:
		return outcome, err
	case found == nil:
		err = a.Check(c.Survey(ctx, view), t.Check)
	case elsewhere:
		wanted, err = *found, a.checkUpdate(c.Survey(ctx, view), *found)
	default:
		t.Say("%s is a %s already.", found, found.Role())
		outcome.Member, outcome.InitialCluster = found, view.Members.InitialCluster(found.ID, a.Candidate.Name)
		return outcome, nil
	}
	if err != nil {
		return outcome, err
	}
	wanted.PeerURLs = a.Candidate.PeerURLs()
	after := append(view.Members.Without(wanted), wanted)
	if !t.Check {
		confirmed, err := a.change(wanted.ID).commit(ctx, t, c, view, c.Timeout())
		if err != nil {
			return outcome, err
		}
		after, wanted = confirmed.Members, confirmed.Members.Using(a.Candidate.Peers)[0]
	}
	t.Changed()
	outcome.Member, outcome.Members, outcome.InitialCluster = &wanted, after, after.InitialCluster(wanted.ID, a.Candidate.Name)
	t.Diff("members of cluster "+view.ClusterID.String(), view.Members.Lines(), after.Lines())
	if t.Say("%s %s as a learner.", t.Tense("Added", "Would add"), a.Candidate.Name); elsewhere {
		t.Say("%s member %s from %v.", t.Tense("Moved", "Would move"), wanted, found.PeerURLs)
	}
	return outcome, nil
}

func (a Addition) checkUpdate(survey cluster.Survey, m member.Member) error {
	if !a.UpdatePeerURLs {
		return fmt.Errorf("the name %s is in use by member %s, at other URLs: choose another name, or set update_peer_urls if that member has moved", m.Name, m)
	}
	// Its peers lose it until it listens at the new URLs.
	faults := maps.Clone(survey.Faults)
	if faults[m.ID] = errors.New("its URLs would change"); faults.CanLose(survey.Members) < 0 {
		return fmt.Errorf("refusing to change the peer URLs of %s: quorum would not hold without it. %s", m, faults.Explain(survey.Members))
	}
	return nil
}

// change adds the candidate or, for an ID, gives that member its URLs.
func (a Addition) change(id member.ID) change {
	urls := a.Candidate.PeerURLs()
	isDone := func(view cluster.View) bool {
		return slices.ContainsFunc(view.Members, func(m member.Member) bool {
			return slices.Equal(slices.Sorted(slices.Values(m.PeerURLs)), slices.Sorted(slices.Values(urls)))
		})
	}
	if id != 0 {
		return change{verb: "change the peer URLs of " + a.Candidate.Name, isDone: isDone, request: func(ctx context.Context, conn *cluster.Conn) error {
			_, err := conn.MemberUpdate(ctx, uint64(id), urls)
			return err
		}}
	}
	// etcd makes the ID from the URLs and the second. It is "not found" if a member with it has just been removed.
	return change{verb: "add " + a.Candidate.Name, isDone: isDone, passing: rpctypes.ErrMemberNotFound, request: func(ctx context.Context, conn *cluster.Conn) error {
		_, err := conn.MemberAddAsLearner(ctx, urls)
		return err
	}}
}
