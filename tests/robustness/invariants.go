package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"etcdops/tests/lab"
)

// invariant is something that must hold whatever happens.
type invariant string

const (
	writesSurvive     invariant = "no acknowledged write is lost"
	quorumHolds       invariant = "quorum is never lost through us"
	snapshotRestores  invariant = "the newest good snapshot restores"
	othersUntouched   invariant = "what is not ours is not touched"
	rerunConverges    invariant = "a rerun converges"
	checkPredicts     invariant = "check mode predicts the run"
	secretsStayHidden invariant = "no secret is shown or left behind"
)

func (i invariant) heading() string { return fmt.Sprintf("breaks %q:", string(i)) }

// quorum is worked out here, so that the product's own rule is not its judge.
func quorum(voters int) int { return voters/2 + 1 }

// couldNotHoldQuorum is true if the fault alone takes quorum, or if it does so by surprise, while the subject is rightly away.
func (w *world) couldNotHoldQuorum(job operation, victim *host, bySurprise bool) bool {
	if len(without(w.voters, victim)) < quorum(len(w.voters)) {
		return true
	}
	return bySurprise && slices.Contains(w.voters, victim) && slices.Contains(w.voters, job.subject) &&
		len(without(w.voters, victim, job.subject)) < quorum(len(job.voters))
}

// watchQuorum counts the voters' processes while an operation runs, since one that stops too many may start them again.
// It looks through the processes' arguments too.
func (w *world) watchQuorum(job operation, absent *host, excused bool) (stop func()) {
	enough := func(voters []*host) bool {
		return len(slices.DeleteFunc(without(voters, absent), func(h *host) bool { return h.etcdPID() == 0 })) >= quorum(len(voters))
	}
	done := make(chan struct{})
	go func() {
		for tick := 0; ; tick++ {
			select {
			case <-done:
				return
			case <-time.After(20 * time.Millisecond):
			}
			if !excused && !enough(w.voters) && !enough(job.voters) {
				w.require(quorumHolds, fmt.Errorf("too few of %v are running", w.voters))
			}
			if tick%10 == 0 {
				w.require(secretsStayHidden, searchProcesses())
			}
		}
	}()
	return func() { done <- struct{}{} }
}

// checkServes requires that one of the hosts takes a write.
func (w *world) checkServes(hosts []*host) (err error) {
	for _, h := range hosts {
		if h.etcdPID() != 0 {
			if err = w.writer.write(h, fmt.Sprint("probe/", time.Now().UnixNano())); err == nil {
				return nil
			}
		}
	}
	return fmt.Errorf("no member takes a write: %w", err)
}

func (h *host) members() (*clientv3.MemberListResponse, error) {
	return ask(func(ctx context.Context) (*clientv3.MemberListResponse, error) { return h.client.MemberList(ctx) })
}

func (w *world) clusterID() (id uint64) {
	lab.Eventually(w.t, func() error {
		list, err := w.voters[0].members()
		if err == nil {
			id = list.Header.ClusterId
		}
		return err
	})
	return id
}

// awaitRecovery waits for what needs no rerun: every member serves, except one that the operation may have left stopped.
func (w *world) awaitRecovery(job operation) {
	// systemd goes on with a stop that a killed module asked for, and would change things between the check and the run.
	for _, h := range w.hosts {
		w.await(rerunConverges, func() error {
			if jobs, _ := h.command("systemctl", "list-jobs", "--no-legend").Output(); bytes.Contains(jobs, []byte(" stop ")) {
				return fmt.Errorf("%s is still at %s", h, jobs)
			}
			return nil
		})
	}
	for _, h := range without(w.voters, job.subject) {
		if !job.stopsAll && (len(w.voters) > 2 || !slices.Contains(w.voters, job.subject)) {
			w.await(rerunConverges, func() error {
				if _, err := h.members(); err != nil {
					return fmt.Errorf("%s has not come back: %w", h, err)
				}
				return nil
			})
		}
	}
}

// checkMembers requires that each voter of the model serves, and lists exactly those.
func (w *world) checkMembers() error {
	var wanted []string
	for _, h := range w.voters {
		wanted = append(wanted, fmt.Sprint(h.name(), []string{h.peerURL()}, false))
	}
	slices.Sort(wanted)
	for _, h := range w.voters {
		list, err := h.members()
		if err != nil {
			return fmt.Errorf("%s does not serve: %w", h, err)
		}
		var got []string
		for _, m := range list.Members {
			got = append(got, fmt.Sprint(m.Name, m.PeerURLs, m.IsLearner))
		}
		if slices.Sort(got); !slices.Equal(got, wanted) {
			return fmt.Errorf("%s lists %v, not %v", h, got, wanted)
		}
	}
	return nil
}

// checkDataDirs requires one copy of each member's data, in its place, and no scratch folder.
// It then deletes what was set aside, as an operator would.
func (w *world) checkDataDirs() error {
	for _, h := range w.voters {
		copies, _ := filepath.Glob(h.outside("[ab]/*/member"))
		if want := h.outside(h.dataDir + "/member"); !slices.Equal(copies, []string{want}) {
			return fmt.Errorf("the data is in %v, not in %s alone", copies, want)
		}
		ours, _ := filepath.Glob(h.outside("[ab]/*/.etcdops-*"))
		for _, path := range ours {
			if !strings.HasPrefix(filepath.Base(path), ".etcdops-previous") {
				return fmt.Errorf("%s was left behind", path)
			}
			lab.Must(w.t, os.RemoveAll(path))
		}
	}
	return nil
}

// checkWrites reads each member's own copy.
func (w *world) checkWrites() {
	acknowledged := w.writer.soFar()
	for _, h := range w.voters {
		var answer *clientv3.GetResponse
		w.await(rerunConverges, func() (err error) {
			answer, err = ask(func(ctx context.Context) (*clientv3.GetResponse, error) {
				return h.client.Get(ctx, written, clientv3.WithPrefix())
			})
			return err
		})
		held := map[string]string{}
		for _, entry := range answer.Kvs {
			held[string(entry.Key)] = string(entry.Value)
		}
		for _, next := range acknowledged {
			if written+held[next.key] != next.key {
				w.require(writesSurvive, fmt.Errorf("%s lacks %s, which cluster %x acknowledged", h, next.key, next.cluster))
			}
		}
	}
}

// fingerprint changes if a file is replaced, written or gone.
func fingerprint(path string) string {
	info, err := os.Lstat(path)
	if err != nil {
		return err.Error()
	}
	stat := info.Sys().(*syscall.Stat_t)
	return fmt.Sprint(stat.Ino, stat.Size, stat.Mode, stat.Mtim)
}

// plant writes a file that must stay as it is.
func (w *world) plant(path string, content []byte) {
	w.bystanders[path] = fingerprint(lab.WriteFile(w.t, "/", path, content))
}

// checkStores gets the writes that a snapshot which has appeared in this step must hold.
func (w *world) checkStores(acknowledged []write) {
	for path, planted := range w.bystanders {
		if now := fingerprint(path); now != planted {
			w.require(othersUntouched, fmt.Errorf("%s was %s, and is %s", path, planted, now))
		}
	}
	for _, s := range w.stores.all {
		w.require(snapshotRestores, w.stores.checkNewest(s, acknowledged))
	}
}
