package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	clientv3 "go.etcd.io/etcd/client/v3"

	"etcdops/internal/datadir"
	"etcdops/tests/lab"
)

// operation is one job, as the calls that its role makes.
type operation struct {
	calls []call
	// again are the calls that must change nothing once it is done.
	again []call
	// subject is the host whose etcd it may stop, and voters are the members afterwards.
	subject *host
	voters  []*host
	// stopsAll is for a restore, which is asked to take quorum away.
	stopsAll bool
	usesS3   bool
	// disks are where it writes. diskHost's etcd may crash when they fill.
	disks    []string
	diskHost *host
	// ready, if set, comes before the run that check mode must predict.
	ready func()
	// done checks its own goal, and brings the model up to date.
	done func() error
}

var operations = map[string]func(*world) operation{
	"save": save, "prune": prune, "remove": remove, "join": join, "defrag": defrag, "move": move, "restore": restore,
}

// possible lists the operations, each as often as it should be drawn. The cluster keeps two to five voters.
func (w *world) possible() []string {
	names := strings.Fields("save save save prune prune defrag restore restore")
	if len(w.voters) > 2 { // one of two members may not stop
		names = append(names, strings.Fields("move move move remove remove")...)
	}
	for range []int{2: 12, 3: 2, 4: 1, 5: 0}[len(w.voters)] {
		names = append(names, "join")
	}
	return names
}

func (h *host) disks() []string { return []string{h.outside("a"), h.outside("b")} }

func save(w *world) operation {
	from, keep := pick(w, w.voters...), pick(w, 1, 2, 3)
	args := connection(from, w.voters).With(storeOptions(), lab.Args{"retention": keep, "compression": pick(w, "zstd", "none")})
	if pick(w, true, false) {
		args["age_recipients"] = ageKey.Recipient().String()
	}
	return operation{
		calls: []call{{from, "etcd_snapshot", args, "snapshots.#.store,deleted.#.path"}}, voters: w.voters, usesS3: true, disks: []string{inLab("backups")},
		done: func() error { return w.stores.holdAtMost(keep) },
	}
}

func prune(w *world) operation {
	w.stores.addOld(w.random.IntN(40) + 1)
	keep := pick(w, 1, 2, 3)
	args := storeOptions().With(lab.Args{"retention": keep, "verify": pick(w, true, false), "age_identity_file": ageKeyFile})
	calls := []call{{pick(w, w.hosts...), "etcd_snapshot_prune", args, "deleted.#.path,freed_bytes"}}
	return operation{
		calls: calls, again: calls, voters: w.voters, usesS3: true, disks: []string{inLab("backups")},
		done: func() error { return w.stores.holdAtMost(keep) },
	}
}

func remove(w *world) operation {
	leaver := pick(w, w.voters...)
	rest := without(w.voters, leaver)
	from := pick(w, rest...)
	calls := []call{
		{from, "etcd_member", connection(from, rest).With(lab.Args{"state": "absent", "host": leaver.address()}), "member.id,members.#.id"},
		{leaver, "etcd_service", lab.Args{"state": "stopped", "enabled": false}, "running,enabled"},
	}
	return operation{calls: calls, again: calls, subject: leaver, voters: rest, disks: from.disks(), diskHost: from}
}

func join(w *world) operation {
	newcomer := pick(w, without(w.hosts, w.voters...)...)
	calls := []call{{newcomer, "etcd_member_join", connection(newcomer, w.voters).With(lab.Args{"wait": "20s"}), "needed"}}
	return operation{calls: calls, again: calls, subject: newcomer, voters: append(slices.Clone(w.voters), newcomer), disks: newcomer.disks(), diskHost: newcomer}
}

func defrag(w *world) operation {
	w.fill("/waste/", 10)
	lab.Eventually(w.t, func() error {
		_, err := ask(func(ctx context.Context) (*clientv3.DeleteResponse, error) {
			return w.voters[0].client.Delete(ctx, "/waste/", clientv3.WithPrefix())
		})
		return err
	})
	from, tight := pick(w, w.voters...), pick(w, w.voters...)
	args := connection(from, w.voters).With(lab.Args{"min_db_size": "1MiB", "defrag_timeout": "15s"})
	// Under a writer there is always history to drop, so only the call without compact can come to rest.
	return operation{
		calls: []call{{from, "etcd_defrag", args.With(lab.Args{"compact": true}), "members.#"}},
		again: []call{{from, "etcd_defrag", args, ""}}, voters: w.voters, disks: tight.disks(), diskHost: tight,
		ready: func() { w.put("/history", "") }, // or the writer might make the first history just after the check
	}
}

func move(w *world) operation {
	h, link := pick(w, w.voters...), pick(w, "none", "symlink", "bind")
	places := []string{fast + "/a/one", fast + "/a/two", fast + "/b/one", fast + "/b/two"}
	path := pick(w, slices.DeleteFunc(places, func(place string) bool { return place == h.configured || place == h.dataDir })...)
	args := connection(h, w.voters).With(lab.Args{"path": path, "link": link, "inventory_data_dir": h.configured, "wait": "15s"})
	if link == "none" {
		args["inventory_data_dir"] = path
	}
	w.note("%s is configured with %s, has its data in %s, and moves it to %s with link %s", h, h.configured, h.dataDir, path, link)
	calls := []call{{h, "etcd_data_dir_move", args, "link,method,reconfigured"}}
	return operation{
		calls: calls, again: calls, subject: h, voters: w.voters, disks: []string{h.outside(filepath.Dir(path))}, diskHost: h,
		done: func() error {
			h.configured, h.dataDir = args["inventory_data_dir"].(string), path
			return nil
		},
	}
}

func restore(w *world) operation {
	from := pick(w, w.stores.all...)
	src, tight := from.newest, pick(w, w.voters...)
	var members []string
	for _, h := range w.voters {
		members = append(members, h.name()+"="+h.peerURL())
	}
	var stops, restores, starts []call
	for _, h := range w.voters {
		args := storeOptions().With(lab.Args{
			"src": from.url + "/" + src.name, "age_identity_file": ageKeyFile, "data_dir": h.configured, "replace": true,
			"member_name": h.name(), "peer_urls": h.peerURL(), "initial_cluster": strings.Join(members, ","), "bump_revision": w.step * 1e9,
		})
		stops = append(stops, call{h, "etcd_service", lab.Args{"state": "stopped", "hold": true}, "running,held"})
		restores = append(restores, call{h, "etcd_restore", args, "sha256,cluster_id"})
		starts = append(starts, call{h, "etcd_service", lab.Args{"state": "started", "enabled": true}, "running,held"})
	}
	return operation{
		calls: slices.Concat(stops, restores, starts), again: slices.Concat(restores, starts), voters: w.voters, stopsAll: true,
		usesS3: strings.HasPrefix(from.url, "s3:"), disks: tight.disks(), diskHost: tight,
		done: func() error {
			w.writer.restored(src.writes, w.clusterID())
			for _, h := range w.voters {
				if aside, _ := filepath.Glob(datadir.Database(h.outside(h.dataDir + "/.etcdops-previous-*"))); len(aside) == 0 {
					return fmt.Errorf("the old data of %s was not set aside", h)
				}
			}
			return nil
		},
	}
}
