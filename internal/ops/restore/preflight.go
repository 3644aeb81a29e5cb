package restore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"etcdops/internal/database"
	"etcdops/internal/datadir"
	"etcdops/internal/install"
	"etcdops/internal/mounts"
	"etcdops/internal/ops/relocate"
	"etcdops/internal/ops/service"
	"etcdops/internal/paths"
	"etcdops/internal/recovery"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// Preflight finds out, while etcd still runs, whether a host can be restored and what it would lose.
type Preflight struct {
	Source SourceOptions
	// MissingOK is for a snapshot that another host may have.
	MissingOK bool
	// ExportTo is a file to copy the snapshot to or, without a source, to save the member's own data in.
	ExportTo string
}

var ownCommands = map[install.Kind]string{
	install.K3s:        "k3s server --cluster-reset --cluster-reset-restore-path=SNAPSHOT",
	install.RKE2:       "rke2 server --cluster-reset --cluster-reset-restore-path=SNAPSHOT",
	install.MicroShift: "microshift restore BACKUP",
}

// Run writes only scratch files, which it removes, and ExportTo.
func (p *Preflight) Run(ctx context.Context, t *task.Task) (*recovery.Findings, error) {
	e, err := service.Main.Require(ctx)
	if err != nil {
		return nil, err
	}
	if e.Kind.IsProduct() {
		return nil, fmt.Errorf("%s restores its own etcd: use `%s`", e.Kind, ownCommands[e.Kind])
	}
	f := &recovery.Findings{MemberName: e.Settings["name"], PeerURLs: e.Settings.List("initial-advertise-peer-urls"), DataDir: e.DataDir(), WALDir: e.WALDir()}
	if f.MemberName == "" || len(f.PeerURLs) == 0 {
		return nil, fmt.Errorf("%s must give etcd's name and initial-advertise-peer-urls", cmp.Or(e.Config, e.Unit))
	}
	own := ownData{e, p.Source.Stores.Timeout}
	f.OwnRevision, f.HasQuorum = own.look(ctx)
	if t.Say("This host's data is at revision %d.", f.OwnRevision); p.Source.Src == "" {
		if p.ExportTo == "" || t.Check {
			return f, nil
		}
		return f, export(t, p.ExportTo, func(out *os.File) error { return own.save(ctx, t, out) })
	}
	source, err := p.Source.Resolve(ctx, t)
	if p.MissingOK && errors.Is(err, ErrNoSource) {
		return f, nil
	} else if err != nil {
		return nil, err
	}
	if p.ExportTo != "" && !t.Check {
		return f, export(t, p.ExportTo, func(out *os.File) error { return source.copyTo(ctx, out) })
	}
	return f, checkHost(ctx, t, e, source, f)
}

func checkHost(ctx context.Context, t *task.Task, e *service.Etcd, source *Source, f *recovery.Findings) error {
	plain, err := rehearse(ctx, t, source, f.DataDir)
	if err != nil {
		return err
	}
	f.Found, f.Src, f.SHA256, f.Revision = true, source.Path, plain.SHA256, plain.Revision
	if m := readMarker(f.DataDir); m != nil && m.SHA256 == plain.SHA256 {
		f.Restored = &recovery.Earlier{InitialCluster: m.InitialCluster, Bump: m.Bump}
	}
	age := "of unknown age"
	if !source.Time.IsZero() {
		f.Time, age = source.Time.Format(time.RFC3339), units.Duration(max(0, time.Since(source.Time)).Truncate(time.Second))+" old"
	}
	loss := "has no data that can be read"
	if f.OwnRevision > 0 {
		loss = fmt.Sprintf("is at revision %d, so %s would be lost", f.OwnRevision, units.Count(int(max(0, f.OwnRevision-f.Revision)), "revision"))
	}
	t.Say("The snapshot %s is %s, at revision %d. This member %s.", filepath.Base(f.Src), age, f.Revision, loss)

	installed := database.ParseVersion(strings.TrimPrefix(e.Version(ctx), "v"))
	if installed == (database.Version{}) {
		t.Warn("The version of this host's etcd is not known. It must be %s or later.", plain.Version)
	} else if plain.Version.After(installed) {
		return fmt.Errorf("the snapshot is from etcd %s, and this host has %s, which would refuse it: upgrade etcd first", plain.Version, installed)
	}
	return cmp.Or(relocate.RefuseUnmounted(f.DataDir), mounts.RequireSpace(f.DataDir, plain.Size+headroom))
}

// rehearse verifies the snapshot as the restore will. A packed one is unpacked beside the data, and removed again.
func rehearse(ctx context.Context, t *task.Task, source *Source, dataDir string) (Plain, error) {
	if source.isPlainFile() {
		return source.examineInPlace(ctx, t)
	}
	// By a fixed name, so that the next run removes the secrets that a killed one left.
	const scratch = datadir.Prefix + "check-scratch"
	dir := paths.Existing(dataDir)
	release, err := datadir.Stage(dir, scratch)
	if err != nil {
		return Plain{}, err
	}
	defer release()
	return source.Unpack(ctx, t, filepath.Join(dir, scratch))
}
