package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"etcdops/internal/member"
)

// Cluster is the way to one cluster's members.
type Cluster struct {
	Connection Connection

	options Options
	tls     *tls.Config
	life    context.Context
	end     context.CancelFunc

	mutex sync.Mutex
	conns map[string]*Conn
	// known is the cluster that answered first. It stays the only one that is accepted.
	known member.ID
}

// Open settles the endpoints and loads the certificates. It sends nothing yet.
func Open(options Options) (*Cluster, error) {
	options, connection, err := options.resolve()
	if err != nil {
		return nil, err
	}
	config, err := options.tlsConfig()
	if err != nil {
		return nil, err
	}
	c := &Cluster{Connection: connection, options: options, tls: config, conns: map[string]*Conn{}}
	c.life, c.end = context.WithCancel(context.Background())
	return c, nil
}

// Close ends every connection, without waiting for a member that does not answer.
func (c *Cluster) Close() { c.end() }

func (c *Cluster) closeLater(conn *Conn) { context.AfterFunc(c.life, func() { _ = conn.Close() }) }

// Timeout is the longest that one wait may take.
func (c *Cluster) Timeout() time.Duration { return c.options.Timeout }

// Bound limits ctx to one wait.
func (c *Cluster) Bound(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, c.options.Timeout)
}

// connect returns the connection to an endpoint, and makes it on first use.
func (c *Cluster) connect(ctx context.Context, endpoint string, accepted func()) (*Conn, error) {
	c.mutex.Lock()
	conn := c.conns[endpoint]
	c.mutex.Unlock()
	if conn != nil && !conn.Learner { // a learner may have been promoted since
		return conn, nil
	}
	return c.redial(ctx, endpoint, accepted)
}

func (c *Cluster) redial(ctx context.Context, endpoint string, accepted func()) (*Conn, error) {
	conn, err := c.dial(ctx, endpoint, accepted)
	if err != nil {
		return nil, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.conns[endpoint] = conn
	return conn, nil
}

// Reach returns a connection to m itself: one that is open, else one to a client URL where m answers.
func (c *Cluster) Reach(ctx context.Context, clusterID member.ID, m member.Member) (*Conn, error) {
	if conn := c.connTo(clusterID, m.ID); conn != nil {
		return conn, nil
	}
	if !m.Started {
		return nil, errors.New("it has never started")
	}
	// The endpoints are tried too, since a member may advertise only an address that is out of reach here.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	candidates := slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(m.ClientURLs), c.options.Endpoints...))))
	type outcome struct {
		conn *Conn
		err  error
	}
	outcomes := make(chan outcome, len(candidates))
	for _, endpoint := range candidates {
		go func() {
			conn, err := c.reachAt(ctx, endpoint, clusterID, m.ID)
			if err != nil && !slices.Contains(m.ClientURLs, endpoint) {
				err = nil // not this member's address, so not its fault
			}
			outcomes <- outcome{conn, err}
		}()
	}
	var faults []error
	var patience <-chan time.Time
	for range candidates {
		select {
		case next := <-outcomes:
			if next.conn != nil {
				return next.conn, nil
			}
			if next.err != nil {
				faults = append(faults, next.err)
			}
			if len(faults) == len(m.ClientURLs) && patience == nil {
				patience = time.After(handshakeGrace)
			}
		case <-patience:
			return nil, errors.Join(faults...)
		}
	}
	return nil, errors.Join(faults...)
}

// First returns a fresh connection to the first of the endpoints where a member of any cluster answers, or nil.
func (c *Cluster) First(ctx context.Context, endpoints []string) *Conn {
	ctx, cancel := context.WithTimeout(ctx, min(c.Timeout(), probeLimit))
	defer cancel()
	for _, text := range endpoints {
		if endpoint, err := c.options.parseEndpoint(text); err == nil {
			if conn, err := c.dial(ctx, endpoint, func() {}); err == nil {
				return conn
			}
		}
	}
	return nil
}

func (c *Cluster) reachAt(ctx context.Context, endpoint string, clusterID, id member.ID) (*Conn, error) {
	if c.tls != nil && !usesTLS(endpoint) && c.options.Password.IsSet() && !slices.Contains(c.options.Endpoints, endpoint) {
		return nil, fmt.Errorf("%s: the password is not sent without TLS", endpoint)
	}
	conn, err := c.connect(ctx, endpoint, func() {})
	if err == nil && conn.ID != id && !slices.Contains(c.options.Endpoints, endpoint) {
		conn, err = c.redial(ctx, endpoint, func() {}) // a replacement may have taken the address since
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", endpoint, Plain(err))
	case conn.ID != id || conn.ClusterID != clusterID:
		return nil, fmt.Errorf("%s is answered by member %s of cluster %s", endpoint, conn.ID, conn.ClusterID)
	}
	return conn, nil
}

func (c *Cluster) connTo(clusterID, id member.ID) *Conn {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, conn := range c.conns {
		if conn.ID == id && conn.ClusterID == clusterID {
			return conn
		}
	}
	return nil
}

// endpoints lists those that were given and, once the cluster is known, those of its members that were reached since.
func (c *Cluster) endpoints() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	endpoints := slices.Clone(c.options.Endpoints)
	for endpoint, conn := range c.conns {
		if conn.ClusterID == c.known && !slices.Contains(endpoints, endpoint) {
			endpoints = append(endpoints, endpoint)
		}
	}
	return endpoints
}

// With opens a cluster for the length of one call.
func With[T any](options Options, use func(*Cluster) (T, error)) (result T, err error) {
	c, err := Open(options)
	if err != nil {
		return result, err
	}
	defer c.Close()
	return use(c)
}
