package save

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	clientv3 "go.etcd.io/etcd/client/v3"

	"etcdops/internal/cluster"
	"etcdops/internal/kube"
	"etcdops/internal/task"
)

// source is a voter that has just been read from.
type source struct {
	conn     *cluster.Conn
	revision int64
	// namespace is the stored kube-system namespace, or nil.
	namespace []byte
}

// read proves quorum, unless stale is set, and learns the revision and the owner by the same request.
func read(ctx context.Context, c *cluster.Cluster, conn *cluster.Conn, stale bool) (source, error) {
	ctx, cancel := c.Bound(ctx)
	defer cancel()
	var options []clientv3.OpOption
	if stale {
		options = append(options, clientv3.WithSerializable())
	} else {
		ctx = clientv3.WithRequireLeader(ctx)
	}
	found := source{conn: conn}
	for _, key := range kube.SystemNamespaceKeys {
		answer, err := conn.Get(ctx, key, options...)
		if err != nil {
			return found, err
		}
		if found.revision = answer.Header.Revision; len(answer.Kvs) > 0 {
			found.namespace = append([]byte{}, answer.Kvs[0].Value...)
			break
		}
	}
	return found, nil
}

// sources yields each voter in turn, read just before its turn. Without quorum the one with the newest data comes first.
func sources(ctx context.Context, c *cluster.Cluster, view cluster.View) iter.Seq2[source, error] {
	return func(yield func(source, error) bool) {
		voters := c.Voters(ctx, view)
		if !view.HasQuorum {
			revisions := map[*cluster.Conn]int64{}
			voters = slices.Values(slices.SortedStableFunc(func(yield func(*cluster.Conn) bool) {
				for conn := range c.Voters(ctx, view) {
					found, _ := read(ctx, c, conn, true) // one that fails sorts last, and fails again in its turn
					revisions[conn] = found.revision
					yield(conn)
				}
			}, func(a, b *cluster.Conn) int { return cmp.Compare(revisions[b], revisions[a]) }))
		}
		for conn := range voters {
			found, err := read(ctx, c, conn, !view.HasQuorum)
			if view.HasQuorum && cluster.IsElection(err) {
				// The member that has just failed may have been the leader.
				if _, err = c.Read(ctx); err == nil {
					found, err = read(ctx, c, conn, false)
				}
			}
			if !yield(found, cluster.Plain(err)) {
				return
			}
		}
	}
}

// owner names the cluster, where the user has not.
func (s source) owner(t *task.Task) (string, error) {
	if s.namespace == nil {
		t.Warn("This etcd has no kube-system namespace, so its cluster ID %s owns the snapshots. That ID changes on a restore, and clusters with the same addresses and token share it: set cluster.", s.conn.ClusterID)
		return s.conn.ClusterID.String(), nil
	}
	uid, err := kube.UID(s.namespace)
	if err != nil {
		return "", fmt.Errorf("cannot read who owns this cluster from the kube-system namespace, because %w: set cluster", err)
	}
	return uid, nil
}
