package drill

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"go.etcd.io/etcd/api/v3/version"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.etcd.io/etcd/server/v3/embed"
	"go.etcd.io/etcd/server/v3/storage/mvcc"

	"etcdops/internal/database"
	"etcdops/internal/datadir"
	"etcdops/internal/ops/restore"
)

// server is an etcd inside this process. It is its cluster's only member, and listens nowhere.
type server struct{ *embed.Etcd }

func boot(ctx context.Context, plain restore.Plain, dir string, limit time.Duration) (s *server, err error) {
	nowhere := url.URL{Scheme: "http", Host: "127.0.0.1:1"}
	id := restore.Identity{Name: "drill", PeerURLs: []string{nowhere.String()}, InitialCluster: "drill=" + nowhere.String()}
	if err := id.Build(plain, dir, ""); err != nil {
		return nil, err
	}
	// An etcd refuses data from a newer minor version by its label alone. 3.7 stores keys as 3.6 does.
	if own := database.ParseVersion(version.Version); plain.Version.After(own) {
		if err := database.Relabel(datadir.Database(dir), own); err != nil {
			return nil, err
		}
	}
	config := embed.NewConfig()
	config.Name, config.Dir, config.InitialCluster, config.UnsafeNoFsync = id.Name, dir, id.InitialCluster, true
	config.ListenPeerUrls, config.ListenClientUrls = nil, nil
	config.AdvertisePeerUrls, config.AdvertiseClientUrls = []url.URL{nowhere}, []url.URL{nowhere}
	config.TickMs, config.ElectionMs = 10, 100
	config.ZapLoggerBuilder = embed.NewZapLoggerBuilder(restore.QuietLogger())
	defer func() {
		if fault := recover(); fault != nil {
			s, err = nil, fmt.Errorf("%v", fault)
		}
	}()
	etcd, err := embed.StartEtcd(config)
	if err != nil {
		return nil, err
	}
	select {
	case <-etcd.Server.ReadyNotify():
		return &server{etcd}, nil
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(limit):
		err = errors.New("etcd was not ready within boot_timeout")
	}
	etcd.Server.HardStop()
	return nil, err
}

// count asks the store itself, so that a snapshot with logins needs no password.
func (s *server) count(ctx context.Context, key string, isPrefix bool) (int64, error) {
	var end []byte
	if isPrefix {
		if end = []byte(clientv3.GetPrefixRangeEnd(key)); string(end) == "\x00" {
			end = []byte{} // to the store, this means no end
		}
	}
	found, err := s.Server.KV().Range(ctx, []byte(key), end, mvcc.RangeOptions{Count: true})
	if err != nil {
		return 0, err
	}
	return int64(found.Count), nil
}
