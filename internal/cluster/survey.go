package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"

	"etcdops/internal/member"
	"etcdops/internal/wait"
)

// probeLimit keeps a dead member from delaying a decision by the whole timeout.
// One that is merely this slow counts as unhealthy, which can only cause a refusal.
const probeLimit = 3 * time.Second

// Probe is what one member says of itself.
type Probe struct {
	Conn *Conn
	// Status is nil if the member did not answer.
	Status *pb.StatusResponse
	// confirmed is its list, if a majority confirmed that.
	confirmed View
}

// Survey is the state of every member at one moment.
type Survey struct {
	View
	Probes map[member.ID]Probe
	Faults member.Faults
	Alarms []Alarm
	// Leader is 0 if no member knows one.
	Leader member.ID
}

// Survey probes all of view's members at once. A voter is healthy if it serves a read with quorum,
// a learner if it follows a leader, and neither if it is marked as corrupt.
func (c *Cluster) Survey(ctx context.Context, view View) Survey {
	ctx, cancel := context.WithTimeout(ctx, min(c.Timeout(), probeLimit))
	defer cancel()
	return c.survey(ctx, view)
}

func (c *Cluster) survey(ctx context.Context, view View) Survey {
	probes, faults := make([]Probe, len(view.Members)), make([]error, len(view.Members))
	var group sync.WaitGroup
	for i, m := range view.Members {
		group.Go(func() { probes[i], faults[i] = c.probe(ctx, view.ClusterID, m) })
	}
	group.Wait()
	survey := Survey{View: view, Probes: map[member.ID]Probe{}, Faults: member.Faults{}}
	var newest *pb.StatusResponse
	for i, m := range view.Members {
		survey.Probes[m.ID] = probes[i]
		if faults[i] != nil {
			survey.Faults[m.ID] = faults[i]
		}
		if status := probes[i].Status; status != nil && cmp.Or(cmp.Compare(status.RaftTerm, newest.GetRaftTerm()), cmp.Compare(status.RaftAppliedIndex, newest.GetRaftAppliedIndex())) >= 0 {
			newest = status
		}
	}
	survey.Leader, survey.Alarms = member.ID(newest.GetLeader()), alarmsIn(newest)
	for _, alarm := range survey.Alarms {
		if alarm.Alarm == Corrupt && view.Members.Has(alarm.MemberID) {
			survey.Faults[alarm.MemberID] = errors.New("its data is marked as CORRUPT")
		}
	}
	return survey
}

func (c *Cluster) probe(ctx context.Context, clusterID member.ID, m member.Member) (Probe, error) {
	conn, err := c.Reach(ctx, clusterID, m)
	if err != nil {
		return Probe{}, err
	}
	status, err := conn.Status(ctx)
	probe := Probe{Conn: conn, Status: status}
	switch {
	case err != nil:
		return probe, fmt.Errorf("%s: %w", conn.Endpoint, Plain(err))
	case member.ID(status.Header.MemberId) != m.ID:
		return Probe{}, fmt.Errorf("%s is now answered by member %x", conn.Endpoint, status.Header.MemberId)
	case status.Leader == 0:
		return probe, errors.New("it has no leader")
	case m.Learner:
		return probe, nil
	}
	probe.confirmed, err = conn.List(ctx, true)
	return probe, Plain(err)
}

// Examine surveys a cluster that may have no quorum, in one timeout however many members are dead.
func (c *Cluster) Examine(ctx context.Context) (Survey, error) { return c.examine(ctx, c.Timeout()) }

// Glance is Examine for a caller that will look again, or that only needs the list.
func (c *Cluster) Glance(ctx context.Context) (Survey, error) {
	return c.examine(ctx, min(c.Timeout(), probeLimit))
}

func (c *Cluster) examine(ctx context.Context, limit time.Duration) (Survey, error) {
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	view, err := c.read(bounded, limit, false)
	if err != nil {
		return Survey{}, err
	}
	survey := c.survey(bounded, view)
	for _, probe := range survey.Probes {
		if confirmed := probe.confirmed; confirmed.HasQuorum && confirmed.Members.Lines() != view.Members.Lines() {
			return c.Survey(ctx, confirmed), nil // the first member to answer was behind
		} else if confirmed.HasQuorum {
			survey.View = confirmed
		}
	}
	return survey, nil
}

// Inspect reads the member list with quorum, and probes every member.
func (c *Cluster) Inspect(ctx context.Context) (Survey, error) {
	view, err := c.Read(ctx)
	if err != nil {
		return Survey{View: view}, err
	}
	return c.Survey(ctx, view), nil
}

// Successor picks, from candidates, the healthy voter whose log is longest. It returns nil if there is none.
func (s Survey) Successor(candidates member.List) (best *member.Member) {
	for _, m := range s.Faults.Healthy(candidates.Voters()) {
		if best == nil || s.Probes[m.ID].Status.RaftIndex > s.Probes[best.ID].Status.RaftIndex {
			best = &m
		}
	}
	return best
}

// HandOver moves the leadership to successor, and returns once that member leads.
func (c *Cluster) HandOver(ctx context.Context, survey Survey, successor member.Member) error {
	ctx, cancel := c.Bound(ctx)
	defer cancel()
	leader := survey.Probes[survey.Leader].Conn
	if leader == nil {
		return fmt.Errorf("the leader %s cannot be reached to hand over: %w", survey.Leader, survey.Faults[survey.Leader])
	}
	// etcd answers only at its next tick, long after the vote, so the successor is asked instead.
	refused := make(chan error, 1)
	go func() {
		_, err := leader.MoveLeader(ctx, uint64(successor.ID))
		refused <- err
	}()
	err := wait.Until(ctx, c.Timeout(), func() error {
		if status, err := survey.Probes[successor.ID].Conn.Status(ctx); err == nil && member.ID(status.Leader) == successor.ID {
			return nil
		}
		select {
		case err := <-refused:
			return Plain(err)
		default:
			return wait.Again(errors.New("it did not take over in time"))
		}
	})
	if err != nil {
		return fmt.Errorf("cannot hand the leadership to %s: %w", successor, err)
	}
	return nil
}
