package restore

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"go.etcd.io/etcd/client/pkg/v3/types"
	etcdsnapshot "go.etcd.io/etcd/etcdutl/v3/snapshot"
	"go.etcd.io/etcd/server/v3/config"
	"go.etcd.io/etcd/server/v3/etcdserver/api/membership"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"etcdops/internal/datadir"
	"etcdops/internal/durable"
	"etcdops/internal/member"
	"etcdops/internal/mounts"
)

// Identity is who a restored member is, and in which new cluster.
type Identity struct {
	Name           string   `json:"member_name"`
	PeerURLs       []string `json:"peer_urls"`
	InitialCluster string   `json:"initial_cluster"`
	// Token is "" to derive it from the snapshot.
	Token string `json:"initial_cluster_token"`
	Bump  int64  `json:"bump_revision"`
}

// QuietLogger turns etcd's "fatal", which would end the process, into a panic that can be reported.
func QuietLogger() *zap.Logger { return zap.NewNop().WithOptions(zap.WithFatalHook(panicHook{})) }

type panicHook struct{}

func (panicHook) OnWrite(entry *zapcore.CheckedEntry, fields []zapcore.Field) {
	for _, field := range fields {
		if err, ok := field.Interface.(error); ok {
			panic(fmt.Sprintf("%s: %v", entry.Message, err))
		}
	}
	panic(entry.Message)
}

// token makes all who restore one snapshot alike agree on a cluster ID that no other member has.
func (id Identity) token(sum string) string {
	if id.Token != "" {
		return id.Token
	}
	return fmt.Sprintf("etcdops-%s-%d", sum, id.Bump)
}

// ClusterID checks the identity as etcd will, and returns the ID that its cluster gets.
func (id Identity) ClusterID(sum string) (member.ID, error) {
	members, err := types.NewURLsMap(id.InitialCluster)
	if err != nil {
		return 0, fmt.Errorf("initial_cluster must be name=https://host:port,…: %w", err)
	}
	own, err := types.NewURLs(id.PeerURLs)
	if err != nil {
		return 0, fmt.Errorf("peer_urls: %w", err)
	}
	if listed, ok := members[id.Name]; !ok || listed.String() != own.String() {
		return 0, fmt.Errorf("initial_cluster must list member_name %s at peer_urls %s", id.Name, own)
	}
	if (&config.ServerConfig{Logger: zap.NewNop(), Name: id.Name, PeerURLs: own, InitialPeerURLsMap: members}).VerifyBootstrap() != nil {
		return 0, fmt.Errorf("initial_cluster %s has a peer URL twice", id.InitialCluster)
	}
	cluster, err := membership.NewClusterFromURLsMap(zap.NewNop(), id.token(sum), members)
	if err != nil {
		return 0, fmt.Errorf("initial_cluster: %w", err)
	}
	return member.ID(cluster.ID()), nil
}

// Build writes a new data directory, and a WAL directory unless that is "". Neither may exist.
func (id Identity) Build(plain Plain, dataDir, walDir string) (err error) {
	if err := mounts.RequireSpace(filepath.Dir(dataDir), plain.Size+headroom); err != nil {
		return err
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	settings := etcdsnapshot.RestoreConfig{
		SnapshotPath: plain.Path, SkipHashCheck: true, // it has been checked
		Name: id.Name, PeerURLs: id.PeerURLs, InitialCluster: id.InitialCluster, InitialClusterToken: id.token(plain.SHA256),
		OutputDataDir: dataDir, OutputWALDir: walDir,
	}
	if id.Bump > 0 {
		// etcdutl counts from the last key, which is behind the revision when a compaction has removed later ones.
		settings.MarkCompacted, settings.RevisionBump = true, uint64(id.Bump+plain.Revision-plain.LastKey)
	}
	// Once etcdutl has made its own copy, ours can go while it works on. Freeing a gigabyte takes a while.
	defer durable.FlushBehind(datadir.Database(dataDir), func(size int64) {
		if plain.isScratch && size == plain.Size-sha256.Size {
			_ = os.Remove(plain.Path)
		}
	})()
	return etcdsnapshot.NewV3(QuietLogger()).Restore(settings)
}
