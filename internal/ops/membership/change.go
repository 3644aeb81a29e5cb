package membership

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"etcdops/internal/cluster"
	"etcdops/internal/task"
	"etcdops/internal/wait"
)

// change is one request that alters the membership.
type change struct {
	// verb completes "etcd did not …".
	verb    string
	request func(context.Context, *cluster.Conn) error
	isDone  func(cluster.View) bool
	// passing is a refusal that, beside the usual ones, is worth another try.
	passing error
	// prepare, if set, runs before each try, and picks the member to ask.
	prepare func(cluster.View) (*cluster.Conn, error)
}

// commit believes only the member list: a request may go through and still return an error.
// It waits out etcd's passing refusals, and returns the list that shows the change.
func (ch change) commit(ctx context.Context, t *task.Task, c *cluster.Cluster, view cluster.View, limit time.Duration) (cluster.View, error) {
	err := wait.Until(ctx, limit, func() (err error) {
		conn := view.Via
		if ch.prepare != nil {
			if conn, err = ch.prepare(view); err != nil {
				return err
			}
		}
		bounded, cancel := c.Bound(ctx)
		defer cancel()
		refusal := ch.request(bounded, conn)
		after, err := c.Read(ctx)
		if refusal == nil || (err == nil && ch.isDone(after)) {
			t.Changed()
		}
		if err != nil {
			return fmt.Errorf("etcd was asked to %s, but the list cannot be read again, so repeat this: %w", ch.verb, err)
		}
		if view = after; ch.isDone(view) {
			return nil
		}
		refusal = cmp.Or(refusal, errors.New("the list does not show it"))
		failure := fmt.Errorf("etcd did not %s: %w", ch.verb, cluster.Plain(refusal))
		if cluster.IsPassing(refusal) || errors.Is(refusal, ch.passing) {
			return wait.Again(failure)
		}
		return failure
	})
	return view, err
}
