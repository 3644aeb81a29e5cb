package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"etcdops/internal/units"
	"etcdops/internal/wait"
)

// After the first good answer the other endpoints get a moment to show that they belong to another
// cluster: the first to accept a TCP connection, the second to finish the handshake. No dead one is waited for.
const (
	acceptGrace    = 10 * time.Millisecond
	handshakeGrace = 400 * time.Millisecond
)

// attempt is the progress of one endpoint. Only accepted is shared with its goroutine.
type attempt struct {
	endpoint string
	accepted atomic.Bool
	conn     *Conn
	ended    bool
	err      error
}

type event struct {
	attempt *attempt
	conn    *Conn
	view    View
	err     error
	last    bool
}

// Read asks every endpoint at once for the member list, and returns the first that a majority confirms.
// If none is confirmed within the timeout, it returns one member's view with an error that wraps ErrNoQuorum.
func (c *Cluster) Read(ctx context.Context) (View, error) { return c.read(ctx, c.Timeout(), true) }

// read without withQuorum takes the first list that any member gives.
func (c *Cluster) read(ctx context.Context, limit time.Duration, withQuorum bool) (View, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	endpoints := c.endpoints()
	attempts := make([]*attempt, len(endpoints))
	events := make(chan event, 2*len(endpoints))
	for i, endpoint := range endpoints {
		attempts[i] = &attempt{endpoint: endpoint}
		go c.ask(ctx, attempts[i], limit, withQuorum, events)
	}
	best, isEnough := collect(attempts, events)
	if err := c.checkIdentity(attempts); err != nil {
		return View{}, err
	}
	if isEnough {
		return best, nil
	}
	return best, c.explain(attempts, best, limit)
}

func (c *Cluster) ask(ctx context.Context, a *attempt, limit time.Duration, withQuorum bool, events chan<- event) {
	var conn *Conn
	err := wait.Until(ctx, limit, func() (err error) {
		if conn, err = c.connect(ctx, a.endpoint, func() { a.accepted.Store(true) }); err != nil && IsPassing(err) && !isDown(err) {
			return wait.Again(err) // a login during an election
		}
		return err
	})
	if err != nil {
		events <- event{attempt: a, err: err, last: true}
		return
	}
	if conn.Learner {
		events <- event{attempt: a, conn: conn, err: errors.New("a learner, which cannot list members: name a voter too"), last: true}
		return
	}
	events <- event{attempt: a, conn: conn}
	var confirmed View
	err = wait.Until(ctx, limit, func() (err error) {
		if confirmed, err = conn.List(ctx, withQuorum); err != nil && IsPassing(err) && !isDown(err) {
			return wait.Again(err)
		}
		return err
	})
	if err != nil && !isDown(err) {
		events <- event{attempt: a, conn: conn, view: conn.greeting, err: err, last: true}
		return
	}
	events <- event{attempt: a, conn: conn, view: confirmed, err: err, last: true}
}

func collect(attempts []*attempt, events <-chan event) (best View, isEnough bool) {
	var acceptOver, handshakeOver <-chan time.Time
	awaited := func(a *attempt) bool {
		return !a.ended && (!isEnough || (a.conn == nil && (acceptOver != nil || a.accepted.Load())))
	}
	for slices.ContainsFunc(attempts, awaited) {
		select {
		case e := <-events:
			e.attempt.conn, e.attempt.err, e.attempt.ended = e.conn, e.err, e.last
			if e.view.Via != nil && !isEnough {
				if best, isEnough = e.view, e.err == nil; isEnough {
					acceptOver, handshakeOver = time.After(acceptGrace), time.After(handshakeGrace)
				}
			}
		case <-acceptOver:
			acceptOver = nil
		case <-handshakeOver:
			return best, isEnough
		}
	}
	return best, isEnough
}

func (c *Cluster) checkIdentity(attempts []*attempt) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var first *Conn
	for _, a := range attempts {
		if a.conn == nil {
			continue
		}
		if first = cmp.Or(first, a.conn); first.ClusterID != a.conn.ClusterID {
			return fmt.Errorf("the endpoints answer for different clusters: %s for %s, and %s for %s. Give the endpoints of one cluster",
				first.Endpoint, first.ClusterID, a.endpoint, a.conn.ClusterID)
		}
	}
	if first == nil {
		return nil
	}
	if wanted := cmp.Or(c.options.ClusterID, c.known, first.ClusterID); wanted != first.ClusterID {
		return fmt.Errorf("%s answers for cluster %s, not for cluster_id %s: check the endpoints (a restore also gives a cluster a new ID)", first.Endpoint, first.ClusterID, wanted)
	}
	c.known = first.ClusterID
	return nil
}

func (c *Cluster) explain(attempts []*attempt, best View, limit time.Duration) error {
	causes := make([]string, len(attempts))
	for i, a := range attempts {
		causes[i] = fmt.Sprintf("%s: %v", a.endpoint, Plain(a.err))
		if errors.As(a.err, new(loginError)) && a.accepted.Load() && IsPassing(a.err) && c.options.Password.IsSet() {
			causes[i] += " (a password login needs quorum)"
		}
	}
	if best.Via != nil {
		return fmt.Errorf("%w: none of the endpoints proved it within %s (%s). Start the members that are down; if a majority is lost for good, see restore.yml",
			ErrNoQuorum, units.Duration(limit), strings.Join(causes, "; "))
	}
	kind := ErrAllDown
	if slices.ContainsFunc(attempts, func(a *attempt) bool { return a.accepted.Load() }) {
		kind = ErrUnreachable
	}
	return fmt.Errorf("%w (endpoints from %s): %s", kind, cmp.Or(c.Connection.File, c.Connection.Source), strings.Join(causes, "; "))
}
