package restore

import (
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"etcdops/internal/cluster"
	"etcdops/internal/database"
	"etcdops/internal/datadir"
	"etcdops/internal/ops/service"
	"etcdops/internal/snapfile"
	"etcdops/internal/task"
)

// export makes a new file that belongs to its folder's owner, so that Ansible can fetch it without become, which would read it into memory.
func export(t *task.Task, path string, write func(*os.File) error) error {
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(write(out), out.Close(), datadir.Adopt(path, filepath.Dir(path))); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	t.Changed()
	t.Say("Wrote %s.", path)
	return nil
}

// copyTo leaves the snapshot packed and encrypted. A member's database gets the checksum that a snapshot has.
func (s *Source) copyTo(ctx context.Context, out io.Writer) error {
	if s.DataDir != "" {
		hash := sha256.New()
		_, _, err := s.Verify(ctx, io.MultiWriter(out, hash))
		if err == nil {
			_, err = out.Write(hash.Sum(nil))
		}
		return err
	}
	object, err := s.store.Open(ctx, s.name)
	if err != nil {
		return err
	}
	defer object.Close()
	_, err = io.Copy(out, object)
	return err
}

// ownData is what this host's member holds, whether it runs or not.
type ownData struct {
	etcd    *service.Etcd
	timeout time.Duration
}

func (o ownData) withMember(ctx context.Context, use func(*cluster.Cluster, *cluster.Conn) error) error {
	client := o.etcd.Client()
	_, err := cluster.With(cluster.Options{Client: client, Timeout: o.timeout}, func(c *cluster.Cluster) (any, error) {
		conn := c.First(ctx, client.Endpoints)
		if conn == nil {
			return nil, errors.New("this host's etcd runs, but does not answer: stop it, so that its data can be read")
		}
		return nil, use(c, conn)
	})
	return err
}

// look gives 0 for data that cannot be read, which is what a restore is often for.
func (o ownData) look(ctx context.Context) (revision int64, hasQuorum bool) {
	if datadir.CheckIdle(o.etcd.DataDir()) == nil {
		facts, _ := database.Read(datadir.Database(o.etcd.DataDir()))
		return facts.Revision, false
	}
	_ = o.withMember(ctx, func(c *cluster.Cluster, conn *cluster.Conn) error {
		ctx, cancel := c.Bound(ctx)
		defer cancel()
		status, err := conn.Status(ctx)
		revision = status.GetHeader().GetRevision()
		view, _ := conn.List(ctx, true)
		hasQuorum = view.HasQuorum
		return err
	})
	return revision, hasQuorum
}

func (o ownData) save(ctx context.Context, t *task.Task, out io.Writer) error {
	dir := o.etcd.DataDir()
	if datadir.CheckIdle(dir) != nil {
		return o.withMember(ctx, func(c *cluster.Cluster, conn *cluster.Conn) error { return c.Stream(ctx, conn, out) })
	}
	source, err := (&SourceOptions{Src: dir, maxSize: snapfile.DefaultLimit}).Resolve(ctx, t)
	if err != nil {
		return err
	}
	facts, _ := database.Read(datadir.Database(dir))
	warnOfUnapplied(t, dir, facts.Applied)
	return source.copyTo(ctx, out)
}
