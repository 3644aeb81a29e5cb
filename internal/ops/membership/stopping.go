package membership

import (
	"context"
	"errors"
	"fmt"
	"time"

	"etcdops/internal/cluster"
	"etcdops/internal/install"
	"etcdops/internal/member"
	"etcdops/internal/ops/service"
	"etcdops/internal/task"
	"etcdops/internal/wait"
)

// Local returns the member that an installation runs: the one that answers on its own endpoints,
// else the one with its peer URL. It returns nil if there is none.
func Local(ctx context.Context, c *cluster.Cluster, view cluster.View, e *install.Installation) *member.Member {
	if conn := c.First(ctx, e.Client().Endpoints); conn != nil && conn.ClusterID == view.ClusterID && view.Members.Has(conn.ID) {
		return view.Members.Get(conn.ID)
	}
	peers := member.Member{PeerURLs: e.Settings.List("initial-advertise-peer-urls")}.Peers()
	if found := view.Members.Using(peers); len(found) == 1 {
		return &found[0]
	}
	return nil
}

// StepDown hands the leadership away if m has it and another voter can take it.
func StepDown(ctx context.Context, t *task.Task, c *cluster.Cluster, survey cluster.Survey, m member.Member) error {
	successor := survey.Successor(survey.Members.Without(m))
	if survey.Leader != m.ID || successor == nil {
		return nil
	}
	t.Progress("Handing the leadership to %s", successor)
	return c.HandOver(ctx, survey, *successor)
}

// AwaitLocal waits until the etcd that was just started is a healthy member, and has the ID id unless that is 0.
// Its error quotes etcd's log.
func AwaitLocal(ctx context.Context, c *cluster.Cluster, e *service.Etcd, id member.ID, limit time.Duration) error {
	started := time.Now().Add(-time.Second)
	err := wait.Until(ctx, limit, func() error {
		if err := e.CheckUp(ctx); err != nil {
			return err
		}
		survey, err := c.Glance(ctx)
		if err != nil {
			return wait.Again(err)
		}
		switch self := Local(ctx, c, survey.View, e.Installation); {
		case self == nil:
			return wait.Again(errors.New("it is not among the members"))
		case id != 0 && self.ID != id:
			return fmt.Errorf("it came back as member %s, not as %s", self.ID, id)
		default:
			return wait.Again(survey.Faults[self.ID])
		}
	})
	if err != nil {
		return fmt.Errorf("%w. %s", err, e.Complaint(context.WithoutCancel(ctx), started))
	}
	return nil
}
