package save

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"etcdops/internal/cluster"
	"etcdops/internal/snapfile"
	"etcdops/internal/store"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// errNoStoreLeft ends a stream that nothing listens to any more.
var errNoStoreLeft = errors.New("every store has failed")

// fanOut writes to several uploads, and goes on without one that fails.
type fanOut struct {
	uploads map[*target]store.Upload
	size    int64
}

func (f *fanOut) Write(p []byte) (int, error) {
	for to, upload := range f.uploads {
		if _, to.err = upload.Write(p); to.err != nil {
			upload.Abort() // at once, to give a full disk its space back
			delete(f.uploads, to)
		}
	}
	if len(f.uploads) == 0 {
		return 0, errNoStoreLeft
	}
	f.size += int64(len(p))
	return len(p), nil
}

// transfer streams one member's snapshot to the targets, and commits it if its checksum is right.
// A store's failure is recorded in its target. The error that it returns is the member's.
func transfer(ctx context.Context, t *task.Task, c *cluster.Cluster, from *cluster.Conn, packer snapfile.Packer, name string, targets []*target) (sum string, size int64, err error) {
	out := &fanOut{uploads: map[*target]store.Upload{}}
	for _, to := range targets {
		var upload store.Upload
		if upload, to.err = to.store.Create(ctx, name); to.err == nil {
			out.uploads[to] = upload
			defer upload.Abort()
		}
	}
	if len(out.uploads) == 0 {
		return "", 0, nil
	}
	checksum := snapfile.NewChecksum()
	err = pump(packer, out, func(plain io.Writer) error {
		return c.Stream(ctx, from, io.MultiWriter(checksum, plain, &progress{task: t, next: time.Now().Add(time.Second)}))
	})
	if len(out.uploads) == 0 {
		return "", 0, nil
	}
	if err == nil {
		if sum, err = checksum.Verify(); err != nil {
			err = fmt.Errorf("the stream fails its checksum: %w", err)
		}
	}
	if err != nil {
		return "", 0, err
	}
	var commits sync.WaitGroup
	for to, upload := range out.uploads {
		commits.Go(func() { to.err = upload.Commit() })
	}
	commits.Wait()
	return sum, out.size, nil
}

// pump runs produce, the packing and the writing side by side.
func pump(packer snapfile.Packer, out io.Writer, produce func(io.Writer) error) error {
	packed := snapfile.NewPipe(out)
	packing, err := packer.Pack(packed)
	if err == nil {
		plain := snapfile.NewPipe(packing)
		err = cmp.Or(produce(plain), plain.Close(), packing.Close())
	}
	return cmp.Or(err, packed.Close())
}

type progress struct {
	task  *task.Task
	next  time.Time
	bytes int64
}

func (p *progress) Write(data []byte) (int, error) {
	if p.bytes += int64(len(data)); p.task.Terminal != nil && time.Now().After(p.next) {
		p.next = time.Now().Add(time.Second)
		p.task.Progress("Read %s", units.Size(p.bytes))
	}
	return len(data), nil
}
