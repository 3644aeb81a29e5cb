// Package restore turns a snapshot into a member's data directory.
package restore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"etcdops/internal/datadir"
	"etcdops/internal/ops/catalog"
	"etcdops/internal/option"
	"etcdops/internal/recovery"
	"etcdops/internal/snapfile"
	"etcdops/internal/snapshot"
	"etcdops/internal/store"
	"etcdops/internal/task"
)

// SourceOptions name the snapshot to read.
type SourceOptions struct {
	Src    string
	Stores store.Options

	query   catalog.Query
	sha256  string
	maxSize int64
}

// Declare adds them, and returns src, which a module may require.
func (o *SourceOptions) Declare(s *option.Set) *option.Option {
	src := s.String(&o.Src, "src", "A snapshot's path or s3:// URL, a stopped member's data directory, or latest with the options of a store. It may be plain, zip, gzip, zstd or age.")
	s.String(&o.sha256, "sha256", "Refuse any other snapshot than the one whose stream ends in this checksum. For a bare database file, the SHA-256 of that file.")
	s.Size(&o.maxSize, "max_size", "Refuse an archive that unpacks to more than this.").Default("64GiB")
	o.query.Declare(s, "For latest. Without it, any series that was taken with quorum.")
	o.Stores.Declare(s)
	o.Stores.DeclareTimeout(s)
	return src
}

// ErrNoSource is wrapped by the error that says the snapshot is not there.
var ErrNoSource = errors.New("there is no such snapshot")

// Source is one snapshot that exists.
type Source struct {
	// Path is its path or URL, or that of DataDir.
	Path string
	// Time is from its name, or zero.
	Time time.Time
	// DataDir is set if it is a stopped member's database.
	DataDir string

	store    store.Store
	name     string
	pinned   string
	unpacker snapfile.Unpacker
}

// Resolve finds the snapshot, and reads none of it.
func (o *SourceOptions) Resolve(ctx context.Context, t *task.Task) (*Source, error) {
	s := &Source{pinned: strings.ToLower(strings.TrimSpace(o.sha256))}
	var err error
	if s.unpacker, err = o.query.Prepare(); err != nil {
		return nil, err
	}
	s.unpacker.Limit = o.maxSize
	switch url, isS3 := strings.CutPrefix(o.Src, "s3://"); {
	case o.Src == recovery.Latest:
		err = o.resolveLatest(ctx, t, s)
	case isS3:
		options := o.Stores.S3
		options.Folder = ""
		options.Bucket, s.name, _ = strings.Cut(url, "/")
		s.store, err = store.OpenS3(options, o.Stores.Timeout)
	default:
		err = s.resolvePath(o.Src)
	}
	var object store.Object
	if err == nil {
		object, err = s.store.Open(ctx, s.name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w: %s (%w)", ErrNoSource, o.Src, err)
	} else if err != nil {
		return nil, err
	}
	s.Path = cmp.Or(s.DataDir, s.store.Path(s.name))
	if snapshot.IsPartial(s.name) {
		return nil, errors.Join(fmt.Errorf("%s is a partial file, which was never finished: choose another snapshot", s.Path), object.Close())
	}
	if found, ok := o.query.Recognizer().File(filepath.Base(s.Path)); ok {
		s.Time = found.Time
	} else if found, ok := o.query.Recognizer().Folder(filepath.Base(filepath.Dir(s.Path))); ok {
		s.Time = found.Time
	}
	return s, object.Close()
}

func (o *SourceOptions) resolveLatest(ctx context.Context, t *task.Task, s *Source) error {
	stores, err := o.Stores.Open(t)
	if err != nil {
		return err
	}
	// A rebuilt host has no folder yet, and S3 may still have the snapshot.
	if _, missing := os.Stat(o.Stores.Dir); len(stores) > 1 && errors.Is(missing, fs.ErrNotExist) {
		stores = stores[1:]
	}
	catalogs, _, err := o.query.Search(ctx, stores)
	if err != nil {
		return err
	}
	latest, err := catalog.Latest(catalogs, o.query.Scope, time.Now())
	if err != nil || latest == nil {
		return cmp.Or(err, fmt.Errorf("%w: the stores hold none of that cluster and series", ErrNoSource))
	}
	s.store, s.name = latest.Store, latest.File()
	return nil
}

func (s *Source) resolvePath(text string) error {
	path, err := option.ExpandPath(text)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return err
	}
	if datadir.HoldsData(path) {
		s.DataDir, path = path, datadir.Database(path)
	} else if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, snapshot.KubesprayFile)
	}
	s.store, s.name = store.Local{Dir: filepath.Dir(path)}, filepath.Base(path)
	return nil
}
