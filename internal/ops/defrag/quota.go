package defrag

import (
	"context"
	"errors"
	"fmt"
	"math"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"

	"etcdops/internal/cluster"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// compact drops all history, and returns the revision, or 0 if there was none to drop.
func (r Request) compact(ctx context.Context, t *task.Task, c *cluster.Cluster, survey cluster.Survey) (int64, error) {
	bounded, cancel := c.Bound(ctx)
	defer cancel()
	now, err := survey.Via.Get(bounded, "health", clientv3.WithCountOnly())
	if err != nil {
		return 0, fmt.Errorf("cannot read the revision: %w", cluster.Plain(err))
	}
	revision := now.Header.Revision
	if _, err = survey.Via.Get(bounded, "health", clientv3.WithRev(revision-1)); errors.Is(err, rpctypes.ErrCompacted) || revision <= 1 {
		return 0, nil
	}
	if t.Changed(); t.Check {
		t.Warn("What compaction frees is not known beforehand, so a real run may defragment more members.")
		return revision, nil
	}
	ctx, cancel = context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	// Only the member that is asked waits for its own compaction, also when it answers that this is done already.
	// Each round is a commit, and the freed pages show in its size only three commits later.
	for range 5 {
		// 3.5 commits only what was written. A lease is a write that no client sees; a full cluster refuses it.
		if lease, err := survey.Via.Grant(ctx, 1); err == nil {
			_, _ = survey.Via.Revoke(ctx, lease.ID) // it expires otherwise
		}
		for _, m := range survey.Faults.Healthy(survey.Members.Voters()) {
			if _, err := survey.Probes[m.ID].Conn.Compact(ctx, revision, clientv3.WithCompactPhysical()); err != nil && !errors.Is(err, rpctypes.ErrCompacted) {
				return 0, fmt.Errorf("cannot compact on %s: %w", m, cluster.Plain(err))
			}
		}
	}
	return revision, nil
}

// disarm clears NOSPACE alarms, unless the next write would raise them again. etcd 3.5 does not tell its quota.
func disarm(ctx context.Context, t *task.Task, c *cluster.Cluster, alarms []cluster.Alarm) error {
	if t.Check {
		t.Changed()
		return nil
	}
	survey, err := c.Inspect(ctx)
	if err != nil {
		return err
	}
	for _, m := range survey.Members {
		if status := survey.Probes[m.ID].Status; status.GetDbSizeQuota() > 0 && status.DbSize >= status.DbSizeQuota {
			return fmt.Errorf("the alarm stays: %s still has %s, and its quota is %s. Use compact, delete keys, or raise quota-backend-bytes",
				m, units.Size(status.DbSize), units.Size(status.DbSizeQuota))
		}
	}
	ctx, cancel := c.Bound(ctx)
	defer cancel()
	for _, alarm := range alarms {
		if _, err := survey.Via.AlarmDisarm(ctx, &clientv3.AlarmMember{MemberID: uint64(alarm.MemberID), Alarm: pb.AlarmType_NOSPACE}); err != nil {
			return fmt.Errorf("cannot clear the alarm on %s: %w", alarm.MemberID, cluster.Plain(err))
		}
		t.Changed()
	}
	return nil
}

// levelSizeInUse gives every member the smallest figure. They hold the same data, but an idle
// follower of etcd 3.5 does not count the pages that a compaction has freed until later writes.
func levelSizeInUse(survey cluster.Survey) {
	healthy, least := survey.Faults.Healthy(survey.Members.Voters()), int64(math.MaxInt64)
	for _, m := range healthy {
		least = min(least, survey.Probes[m.ID].Status.DbSizeInUse)
	}
	for _, m := range healthy {
		survey.Probes[m.ID].Status.DbSizeInUse = least
	}
}
