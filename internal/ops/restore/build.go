package restore

import (
	"fmt"
	"os"
	"path/filepath"

	"go.etcd.io/etcd/client/pkg/v3/types"
	etcdsnapshot "go.etcd.io/etcd/etcdutl/v3/snapshot"
	"go.etcd.io/etcd/server/v3/config"
	"go.etcd.io/etcd/server/v3/etcdserver/api/membership"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"etcdops/internal/database"
	"etcdops/internal/datadir"
	"etcdops/internal/member"
	"etcdops/internal/mounts"
	"etcdops/internal/snapfile"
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

// Build turns an unpacked snapshot, which it uses up, into a new data directory, and a WAL directory unless that is "". Neither may exist.
//
// etcdutl would copy the database and read it through five times. So it restores a blank one, and what it writes there is grafted on.
func (id Identity) Build(plain Plain, dataDir, walDir string) (err error) {
	if err := mounts.RequireSpace(filepath.Dir(dataDir), headroom); err != nil {
		return err
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	settings := etcdsnapshot.RestoreConfig{
		SnapshotPath: plain.Path + ".blank", SkipHashCheck: true,
		Name: id.Name, PeerURLs: id.PeerURLs, InitialCluster: id.InitialCluster, InitialClusterToken: id.token(plain.SHA256),
		OutputDataDir: dataDir, OutputWALDir: walDir,
	}
	if id.Bump > 0 {
		settings.MarkCompacted, settings.RevisionBump = true, uint64(plain.Revision+id.Bump) // the blank one is at 0
	}
	if err := database.CreateBlank(settings.SnapshotPath); err != nil {
		return err
	}
	if err := etcdsnapshot.NewV3(QuietLogger()).Restore(settings); err != nil {
		return err
	}
	if err := os.Truncate(plain.Path, snapfile.WithoutChecksum(plain.Size)); err != nil {
		return err
	}
	if err := database.Graft(plain.Path, datadir.Database(dataDir)); err != nil {
		return err
	}
	return os.Rename(plain.Path, datadir.Database(dataDir))
}
