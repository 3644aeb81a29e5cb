package cluster

import (
	"context"
	"errors"
	"io"
	"iter"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"google.golang.org/grpc"
	"google.golang.org/grpc/mem"

	"etcdops/internal/member"
	"etcdops/internal/wait"
	"etcdops/internal/wire"
)

// Voters yields a connection to each voter that answers: first the endpoints in their order, then the other members.
func (c *Cluster) Voters(ctx context.Context, view View) iter.Seq[*Conn] {
	return func(yield func(*Conn) bool) {
		tried := map[member.ID]bool{}
		for _, endpoint := range c.options.Endpoints {
			c.mutex.Lock()
			conn := c.conns[endpoint]
			c.mutex.Unlock()
			if conn == nil || conn.Learner || conn.ClusterID != view.ClusterID {
				continue
			}
			if tried[conn.ID] = true; !yield(conn) {
				return
			}
		}
		for _, m := range view.Members.Voters().Where(func(m member.Member) bool { return !tried[m.ID] }) {
			bounded, cancel := context.WithTimeout(ctx, min(c.Timeout(), probeLimit))
			conn, err := c.Reach(bounded, view.ClusterID, m)
			cancel()
			if err == nil && !yield(conn) {
				return
			}
		}
	}
}

// Stream writes a member's snapshot to out, as it is. It fails if the member sends nothing for the timeout;
// the time that out takes does not count.
func (c *Cluster) Stream(ctx context.Context, from *Conn, out io.Writer) error {
	ctx, watchdog := wait.Watch(ctx, c.Timeout())
	defer watchdog.Stop()
	stream, err := pb.NewMaintenanceClient(from.ActiveConnection()).Snapshot(ctx, &pb.SnapshotRequest{}, grpc.ForceCodecV2(chunkCodec{}))
	var next chunk
	for err == nil {
		watchdog.Progress()
		if err = stream.RecvMsg(&next); err == nil {
			watchdog.Pause()
			if _, err := out.Write(next.blob); err != nil {
				return err
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return Plain(watchdog.Explain(err))
}

// chunk is a SnapshotResponse whose buffer is reused. The generated decoder allocates each of a gigabyte's 32,000 chunks twice.
type chunk struct{ raw, blob []byte }

const blobField = 3

type chunkCodec struct{}

func (chunkCodec) Name() string { return "proto" }

// Marshal encodes the request, which has no fields.
func (chunkCodec) Marshal(any) (mem.BufferSlice, error) { return nil, nil }

func (chunkCodec) Unmarshal(data mem.BufferSlice, into any) error {
	next := into.(*chunk)
	next.raw = next.raw[:0]
	for _, buffer := range data {
		next.raw = append(next.raw, buffer.ReadOnlyData()...)
	}
	next.blob = wire.Bytes(next.raw, blobField) // a malformed chunk gives none, which the checksum then shows
	return nil
}
