package cluster

import (
	"cmp"
	"context"
	"net"
	"slices"
	"time"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"

	"etcdops/internal/member"
)

// Conn is a connection to exactly one member.
type Conn struct {
	*clientv3.Client
	Endpoint  string
	ID        member.ID
	ClusterID member.ID
	Learner   bool
	// greeting is the list that the member gave, on its own word, when it was first asked.
	greeting View
}

// View is the member list as one member told it.
type View struct {
	ClusterID member.ID
	Members   member.List
	// Via is the member that told it.
	Via *Conn
	// HasQuorum is whether a majority confirmed it. Otherwise it may be out of date.
	HasQuorum bool
}

// Wide windows let a snapshot stream at the speed of the disk; they also bound its memory.
const streamWindow = 16 << 20

// dial connects and asks who answers. accepted is called once the TCP connection stands.
func (c *Cluster) dial(ctx context.Context, endpoint string, accepted func()) (*Conn, error) {
	config := clientv3.Config{
		Endpoints: []string{endpoint}, Username: c.options.Username, Password: c.options.Password.Reveal(),
		Context: c.life, Logger: zap.NewNop(), DialTimeout: c.options.Timeout,
		// The second attempt is the one that follows a renewed token.
		MaxUnaryRetries: 2, BackoffWaitBetween: time.Millisecond,
		DialOptions: []grpc.DialOption{
			grpc.WithChainUnaryInterceptor(failFast),
			grpc.WithInitialWindowSize(streamWindow), grpc.WithInitialConnWindowSize(streamWindow), grpc.WithReadBufferSize(cmp.Or(c.options.ReadBuffer, 32<<10)),
			grpc.WithConnectParams(grpc.ConnectParams{
				Backoff:           backoff.Config{BaseDelay: 50 * time.Millisecond, Multiplier: 1.5, MaxDelay: 500 * time.Millisecond},
				MinConnectTimeout: c.options.Timeout,
			}),
			// A dialer of our own also keeps an HTTPS_PROXY that is meant for S3 away from etcd.
			grpc.WithContextDialer(func(ctx context.Context, address string) (net.Conn, error) {
				conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
				if err == nil {
					accepted()
				}
				return conn, err
			}),
		},
	}
	if usesTLS(endpoint) {
		config.TLS = c.tls
	}
	// clientv3.New logs in, and cannot be cancelled without closing the client later.
	conn := &Conn{Endpoint: endpoint}
	created := make(chan error, 1)
	go func() {
		var err error
		conn.Client, err = clientv3.New(config)
		created <- err
	}()
	select {
	case err := <-created:
		if err != nil {
			return nil, loginError{err}
		}
	case <-ctx.Done():
		return nil, loginError{ctx.Err()}
	}
	c.closeLater(conn)
	return conn, conn.identify(ctx)
}

// failFast makes a dead endpoint return its cause at once. By default a call waits for a connection until its deadline.
func failFast(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	return invoke(ctx, method, request, reply, conn, append(options, grpc.WaitForReady(false))...)
}

func (c *Conn) identify(ctx context.Context) error {
	var header *pb.ResponseHeader
	list, err := c.MemberList(ctx, clientv3.WithSerializable())
	switch {
	case err == nil:
		header = list.Header
		c.greeting = View{member.ID(header.ClusterId), Members(list.Members), c, false}
	case IsLearnerRefusal(err):
		status, err := c.Status(ctx)
		if err != nil {
			return err
		}
		header, c.Learner = status.Header, true
	default:
		return err
	}
	c.ID, c.ClusterID = member.ID(header.MemberId), member.ID(header.ClusterId)
	return nil
}

// Status asks this member about itself, over this connection; clientv3's own Status would dial again.
func (c *Conn) Status(ctx context.Context) (*pb.StatusResponse, error) {
	return pb.NewMaintenanceClient(c.ActiveConnection()).Status(ctx, &pb.StatusRequest{})
}

// List reads the members. With quorum it fails at once when there is no leader.
func (c *Conn) List(ctx context.Context, withQuorum bool) (View, error) {
	var options []clientv3.OpOption
	if withQuorum {
		ctx = clientv3.WithRequireLeader(ctx)
	} else {
		options = append(options, clientv3.WithSerializable())
	}
	list, err := c.MemberList(ctx, options...)
	if err != nil {
		return View{}, err
	}
	return View{member.ID(list.Header.ClusterId), Members(list.Members), c, withQuorum}, nil
}

// Members converts etcd's list, and gives it a stable order.
func Members(entries []*pb.Member) member.List {
	members := make(member.List, len(entries))
	for i, m := range entries {
		members[i] = member.Member{
			ID: member.ID(m.ID), Name: m.Name, Learner: m.IsLearner, Started: m.Name != "" && len(m.ClientURLs) > 0,
			PeerURLs: append([]string{}, m.PeerURLs...), ClientURLs: append([]string{}, m.ClientURLs...),
		}
	}
	slices.SortFunc(members, func(a, b member.Member) int { return cmp.Compare(a.ID, b.ID) })
	return members
}
