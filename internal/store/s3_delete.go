package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/minio/minio-go/v7"
	"golang.org/x/sync/errgroup"

	"etcdops/internal/wait"
)

const (
	// bulkSize is a quarter of S3's limit, so that several requests share the work and each answers soon.
	bulkSize     = 250
	bulkParallel = 4
	// giveUpAfter failures, the remaining names are not tried: they would fail alike.
	giveUpAfter = 2 * Parallel
)

// Delete implements Store. Bulk deletion hides some errors and some servers lack it, so
// only a listing is believed, and what is left is deleted one by one to learn the cause.
func (s *S3) Delete(ctx context.Context, names []string) map[string]error {
	if len(names) == 0 {
		return nil
	}
	confirmed, stall := s.deleteInBulk(ctx, names)
	left, err := s.stillThere(ctx, names, stall)
	var causes map[string]error
	if err == nil && len(left) > 0 {
		var done []string
		done, causes = s.deleteOneByOne(ctx, left)
		confirmed = append(confirmed, done...)
		left, err = s.stillThere(ctx, left, nil)
	}
	failures := map[string]error{}
	if err != nil {
		// With no listing to go by, what the server said that it deleted is reported as deleted.
		for _, name := range names {
			failures[name] = err
		}
		for _, name := range confirmed {
			failures[name] = fmt.Errorf("%w: %w", ErrUnconfirmed, err)
		}
		return failures
	}
	for _, name := range left {
		failures[name] = cmp.Or(causes[name], errors.New("the server reported success, but the object is still there"))
	}
	return failures
}

func (s *S3) deleteInBulk(ctx context.Context, names []string) (confirmed []string, stall error) {
	var mutex sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(bulkParallel)
	for batch := range slices.Chunk(names, bulkSize) {
		group.Go(func() error {
			err := s.call(ctx, "s3:DeleteObject", func(ctx context.Context) error {
				objects := make([]minio.ObjectInfo, len(batch))
				for i, name := range batch {
					objects[i].Key = s.prefix + name
				}
				results, err := s.client.RemoveObjectsWithIter(ctx, s.bucket, slices.Values(objects), minio.RemoveObjectsOptions{})
				if err != nil {
					return err
				}
				for result := range results {
					if err = cmp.Or(err, result.Err); result.Err == nil {
						mutex.Lock()
						confirmed = append(confirmed, strings.TrimPrefix(result.ObjectName, s.prefix))
						mutex.Unlock()
					}
					if result.DeleteMarker {
						s.sawDeleteMarker.Store(true)
					}
				}
				return err
			})
			if errors.Is(err, wait.ErrStalled) {
				return err // no use waiting for such a server again
			}
			return nil
		})
	}
	stall = group.Wait()
	return confirmed, stall
}

func (s *S3) deleteOneByOne(ctx context.Context, names []string) (done []string, causes map[string]error) {
	causes = map[string]error{}
	var mutex sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(Parallel)
	for _, name := range names {
		group.Go(func() error {
			err := s.call(ctx, "s3:DeleteObject", func(ctx context.Context) error {
				return s.client.RemoveObject(ctx, s.bucket, s.prefix+name, minio.RemoveObjectOptions{})
			})
			mutex.Lock()
			defer mutex.Unlock()
			switch {
			case err == nil || errors.Is(err, fs.ErrNotExist):
				done = append(done, name)
			case ctx.Err() != nil:
				causes[name] = context.Cause(ctx)
			default:
				if causes[name] = err; len(causes) >= giveUpAfter || errors.Is(err, wait.ErrStalled) {
					return err
				}
			}
			return nil
		})
	}
	_ = group.Wait() // its error is among the causes
	return done, causes
}

// stillThere returns the names that a listing shows. It passes an earlier error on instead.
func (s *S3) stillThere(ctx context.Context, names []string, earlier error) ([]string, error) {
	if earlier != nil {
		return nil, earlier
	}
	folders, present := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		folder, _ := path.Split(name)
		folders[folder] = true
	}
	for folder := range folders {
		if err := s.walk(ctx, folder, false, func(name string, _ int64) { present[name] = true }); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !present[name] }), nil
}

// DeleteFolder implements Store.
func (s *S3) DeleteFolder(ctx context.Context, folder, last string) (int64, error) {
	var files, final, markers []string
	var total int64
	err := s.walk(ctx, folder+"/", true, func(name string, size int64) {
		total += size
		switch {
		case name == folder+"/"+last:
			final = append(final, name)
		case strings.HasSuffix(name, "/"):
			markers = append(markers, name)
		default:
			files = append(files, name)
		}
	})
	if err != nil {
		return 0, err
	}
	for _, names := range [][]string{files, final} {
		for failure := range maps.Values(s.Delete(ctx, names)) {
			return 0, failure
		}
	}
	s.Delete(ctx, markers) // they hold nothing, so one that stays is no failure
	return total, nil
}

// KeepsDeleted implements Store. Keys that may not read the bucket's versioning learn of it from a deletion.
func (s *S3) KeepsDeleted(ctx context.Context) bool {
	if s.sawDeleteMarker.Load() {
		return true
	}
	var versioning minio.BucketVersioningConfiguration
	_ = s.call(ctx, "s3:GetBucketVersioning", func(ctx context.Context) (err error) {
		versioning, err = s.client.GetBucketVersioning(ctx, s.bucket)
		return err
	})
	return versioning.Enabled() || versioning.Suspended()
}
