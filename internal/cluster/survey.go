package cluster

import (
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
}

// Survey is the state of every member at one moment.
type Survey struct {
	View
	Probes map[member.ID]Probe
	Faults member.Faults
	// Leader is 0 if no healthy member knows one.
	Leader member.ID
}

// Survey probes all of view's members at once. A voter is healthy if it serves a read with quorum,
// a learner if it follows a leader.
func (c *Cluster) Survey(ctx context.Context, view View) Survey {
	ctx, cancel := context.WithTimeout(ctx, min(c.Timeout(), probeLimit))
	defer cancel()
	survey := Survey{View: view, Probes: map[member.ID]Probe{}, Faults: member.Faults{}}
	var mutex sync.Mutex
	var group sync.WaitGroup
	var term uint64
	for _, m := range view.Members {
		group.Go(func() {
			probe, fault := c.probe(ctx, view.ClusterID, m)
			mutex.Lock()
			defer mutex.Unlock()
			survey.Probes[m.ID] = probe
			if fault != nil {
				survey.Faults[m.ID] = fault
			} else if probe.Status.RaftTerm >= term {
				term, survey.Leader = probe.Status.RaftTerm, member.ID(probe.Status.Leader)
			}
		})
	}
	group.Wait()
	return survey
}

func (c *Cluster) probe(ctx context.Context, clusterID member.ID, m member.Member) (Probe, error) {
	conn, err := c.Reach(ctx, clusterID, m)
	if err != nil {
		return Probe{}, err
	}
	status, err := conn.Status(ctx)
	probe := Probe{conn, status}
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
	_, err = conn.List(ctx, true)
	return probe, Plain(err)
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
