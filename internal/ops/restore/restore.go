package restore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"etcdops/internal/datadir"
	"etcdops/internal/durable"
	"etcdops/internal/member"
	"etcdops/internal/mounts"
	"etcdops/internal/ops/relocate"
	"etcdops/internal/paths"
	"etcdops/internal/task"
)

// Request is the restore of one member.
type Request struct {
	Source          SourceOptions
	Identity        Identity
	DataDir, WALDir string
	Replace, Force  bool
}

// Outcome is the result of a restore.
type Outcome struct {
	Src             string    `json:"src" doc:"The snapshot that was read."`
	Revision        int64     `json:"revision" doc:"The snapshot's revision. etcd starts at that plus bump_revision. In check mode it is 0 for a packed snapshot."`
	SHA256          string    `json:"sha256" doc:"The checksum that ends the snapshot's stream."`
	ClusterID       member.ID `json:"cluster_id" doc:"The new cluster's ID, in hexadecimal."`
	PreviousDataDir *string   `json:"previous_data_dir" doc:"Where the old data was set aside, or null."`
}

const staging = datadir.Prefix + "restore"

func (r *Request) validate() error {
	candidate, err := member.NewCandidate(r.Identity.Name, r.Identity.PeerURLs)
	if err != nil {
		return err
	}
	if r.Identity.InitialCluster == "" {
		r.Identity.InitialCluster = candidate.Name + "=" + strings.Join(r.Identity.PeerURLs, ","+candidate.Name+"=")
	}
	if paths.Real(r.DataDir) == "/" {
		return fmt.Errorf("%s cannot be a data directory", r.DataDir)
	}
	if _, err = r.Identity.ClusterID(""); err != nil {
		return err
	}
	return relocate.RefuseUnmounted(r.DataDir)
}

func (r *Request) outcome(m *marker) *Outcome {
	id, _ := m.ClusterID(m.SHA256) // validate has checked the identity
	return &Outcome{Src: m.Src, Revision: m.Revision, SHA256: m.SHA256, ClusterID: id}
}

// Run builds the new data beside the old, and swaps only when that is whole.
func (r *Request) Run(ctx context.Context, t *task.Task) (*Outcome, error) {
	if err := r.validate(); err != nil {
		return nil, err
	}
	source, err := r.Source.Resolve(ctx, t)
	if err != nil {
		return nil, err
	}
	if done, err := r.isDone(ctx, source); done != nil || err != nil {
		if err != nil {
			return nil, err
		}
		if !t.Check {
			r.sweep()
		}
		t.Say("%s has been restored from this snapshot already.", r.DataDir)
		return r.outcome(done), nil
	}
	if err := datadir.CheckIdle(r.dirs()...); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(r.dirs(), datadir.HoldsData) && !r.Replace {
		return nil, fmt.Errorf("%s holds data: set replace to have that set aside, or choose an empty data_dir", r.DataDir)
	}
	t.Diff(r.DataDir, "(as it is)\n", source.Path+"\n")
	do := r.apply
	if t.Check {
		do = r.predict
	}
	outcome, err := do(ctx, t, source)
	if err == nil {
		t.Changed()
		t.Say("%s %s into %s.", t.Tense("Restored", "Would restore"), source.Path, r.DataDir)
	}
	return outcome, err
}

func (r *Request) dirs() []string {
	if r.WALDir == "" {
		return []string{r.DataDir}
	}
	return []string{r.DataDir, r.WALDir}
}

// sweep removes the scratch folders of a run that was killed after its swap.
func (r *Request) sweep() {
	for _, dir := range r.dirs() {
		if !paths.Exists(filepath.Join(dir, staging)) {
			continue
		}
		if release, err := datadir.Stage(dir, staging); err == nil {
			release()
		}
	}
}

// isDone returns the directory's marker if this very restore made it.
func (r *Request) isDone(ctx context.Context, source *Source) (*marker, error) {
	m := readMarker(r.DataDir)
	if r.Force || !m.isFor(r.Identity) {
		return nil, nil
	}
	if source.pinned == m.SHA256 || (source.DataDir == m.Src && datadir.Same(source.DataDir, r.DataDir)) {
		return m, nil
	}
	if sum, _, err := source.Verify(ctx, io.Discard); err != nil || sum != m.SHA256 {
		return nil, err
	}
	return m, nil
}

func (r *Request) predict(ctx context.Context, t *task.Task, source *Source) (*Outcome, error) {
	var plain Plain
	var err error
	if source.isPlainFile() {
		plain, err = source.examineInPlace(ctx, t)
	} else {
		plain.SHA256, plain.Size, err = source.Verify(ctx, io.Discard)
	}
	if err != nil {
		return nil, err
	}
	return r.outcome(&marker{1, r.Identity, source.Path, plain.SHA256, plain.Revision}), mounts.RequireSpace(r.DataDir, plain.Size+headroom)
}

func (r *Request) apply(ctx context.Context, t *task.Task, source *Source) (*Outcome, error) {
	for _, dir := range r.dirs() {
		release, err := datadir.Stage(dir, staging)
		if err != nil {
			return nil, err
		}
		defer release()
	}
	scratch := filepath.Join(r.DataDir, staging)
	plain, err := source.Unpack(ctx, t, scratch)
	if err != nil {
		return nil, err
	}
	newData, newWAL := filepath.Join(scratch, "data"), ""
	if r.WALDir != "" {
		newWAL = filepath.Join(r.WALDir, staging, "wal")
	}
	m := &marker{1, r.Identity, source.Path, plain.SHA256, plain.Revision}
	if err = r.Identity.Build(plain, newData, newWAL); err == nil {
		err = m.write(newData)
	}
	if err != nil {
		return nil, fmt.Errorf("the restore failed, and %s is as it was: %w", r.DataDir, err)
	}
	// Taken only now, since the source may be this very directory.
	lock, err := datadir.Acquire(r.dirs()...)
	if err != nil {
		return nil, err
	}
	defer lock.Release()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	outcome := r.outcome(m)
	previous, err := r.swap(t, newData, newWAL)
	if previous != "" {
		outcome.PreviousDataDir = &previous
	}
	return outcome, err
}

// swap is one atomic step where it can be. Otherwise the marker arrives last, so that a rerun starts anew.
func (r *Request) swap(t *task.Task, newData, newWAL string) (previous string, err error) {
	from, to := filepath.Join(newData, datadir.Member), filepath.Join(r.DataDir, datadir.Member)
	owner := r.DataDir
	if datadir.HoldsData(r.DataDir) {
		owner = to
	}
	for _, tree := range []string{from, newWAL} {
		if err := datadir.Adopt(tree, owner); err != nil {
			return "", err
		}
	}
	t.Changed()
	checkpoint("built")
	if newWAL == "" && owner == to {
		if previous, err = datadir.NewAside(r.DataDir); err != nil {
			return "", err
		}
		waiting := filepath.Join(previous, datadir.Member)
		if err := durable.Rename(from, waiting); err != nil {
			return "", err
		}
		checkpoint("waiting")
		if err = durable.Exchange(waiting, to); !errors.Is(err, errors.ErrUnsupported) {
			checkpoint("exchanged")
			return previous, err
		}
		if err := errors.Join(durable.Rename(waiting, from), os.Remove(previous)); err != nil {
			return "", err
		}
	}
	if previous, err = datadir.SetAside(r.DataDir); err == nil {
		_, err = datadir.SetAside(r.WALDir)
	}
	checkpoint("aside")
	segments, _ := datadir.Entries(newWAL)
	for _, name := range segments {
		if err == nil && strings.HasSuffix(name, ".wal") {
			err = durable.RenameNew(filepath.Join(newWAL, name), filepath.Join(r.WALDir, name))
		}
	}
	if err == nil {
		err = durable.RenameFolder(from, to)
	}
	return previous, err
}

// checkpoint is where a test cuts the swap short.
var checkpoint = func(string) {}
