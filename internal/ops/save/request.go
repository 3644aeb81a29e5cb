// Package save takes a snapshot: one pass over etcd's stream verifies it, packs it and writes it to every store.
package save

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"etcdops/internal/cluster"
	"etcdops/internal/ops/prune"
	"etcdops/internal/option"
	"etcdops/internal/paths"
	"etcdops/internal/snapfile"
	"etcdops/internal/snapshot"
	"etcdops/internal/store"
)

// Request is the options of one snapshot.
type Request struct {
	Stores      store.Options
	MetricsFile string

	connection          cluster.Options
	policies            prune.Policies
	name, node, owner   string
	compression         string
	recipients          []string
	minInterval         time.Duration
	allowStale          bool
	kubesprayBackupRoot string
}

// Declare adds them.
func (r *Request) Declare(s *option.Set) {
	s.String(&r.name, "name", "The series, such as pre-upgrade. Each series is pruned apart.").Default(snapshot.Scheduled)
	s.String(&r.node, "node", "The node to name in the snapshot. Without it, the host name.")
	s.String(&r.owner, "cluster", "The owner to name in the snapshot. Without it, the UID of the kube-system namespace, or else etcd's cluster ID.").NeverEmpty()
	s.String(&r.compression, "compression", "With none and no encryption, the file is ready for etcdutl.").OneOf("zstd", "none").Default("zstd")
	s.List(&r.recipients, "age_recipients", "Encrypt to these age public keys. Any one of their private keys opens the snapshot.")
	r.policies.Declare(s).Help += " Without it, nothing is pruned."
	s.Duration(&r.minInterval, "min_interval", "Skip a store that has a snapshot of this cluster and series that is no older than this.")
	s.Bool(&r.allowStale, "allow_stale", "Without quorum, take the snapshot all the same. It goes in the series <name>-stale, and nothing is pruned.")
	s.Path(&r.MetricsFile, "metrics_file", "Keep Prometheus metrics in this file, for node_exporter's textfile collector. It is written on failure too.")
	s.Path(&r.kubesprayBackupRoot, "kubespray_backup_prefix", "kubespray's etcd_backup_prefix. A dir that kubespray's own cleanup would delete from there is refused.")
	r.Stores.Declare(s)
	r.Stores.DeclareWriting(s)
	r.connection.Declare(s, "30s")
	r.connection.ReadBuffer = 1 << 20
}

// Validate checks all that can be checked without a request to anyone.
func (r *Request) Validate() (snapfile.Packer, error) {
	recipients, err := snapfile.ParseRecipients(r.recipients)
	if strings.HasSuffix(r.name, snapshot.StaleSuffix) {
		err = fmt.Errorf("name must not end in %s, which marks snapshots that were taken without quorum", snapshot.StaleSuffix)
	}
	return snapfile.Packer{Compress: r.compression == "zstd", Recipients: recipients}, errors.Join(err, r.checkDir())
}

func (r *Request) checkDir() error {
	if r.Stores.Dir == "" || r.kubesprayBackupRoot == "" {
		return nil
	}
	for _, resolve := range []func(string) string{filepath.Clean, paths.Real} {
		if below, err := filepath.Rel(resolve(r.kubesprayBackupRoot), resolve(r.Stores.Dir)); err == nil && strings.HasPrefix(below, "etcd-") {
			return fmt.Errorf("dir %s would be deleted by kubespray, which prunes every etcd-* folder in %s: choose another name, such as %s",
				r.Stores.Dir, r.kubesprayBackupRoot, filepath.Join(r.kubesprayBackupRoot, "etcdops"))
		}
	}
	return nil
}

func (r *Request) nodeName() (string, error) {
	if r.node != "" {
		return r.node, nil
	}
	return os.Hostname()
}
