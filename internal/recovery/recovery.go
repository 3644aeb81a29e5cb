// Package recovery plans the restore of a whole cluster from what each host has found. It does no I/O.
package recovery

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// Findings are one host's part of a restore's plan.
type Findings struct {
	MemberName  string   `json:"member_name" doc:"The name in this host's configuration."`
	PeerURLs    []string `json:"peer_urls" doc:"The peer URLs in it."`
	DataDir     string   `json:"data_dir" doc:"Its data directory."`
	WALDir      string   `json:"wal_dir" doc:"Its separate WAL directory, or empty."`
	OwnRevision int64    `json:"own_revision" doc:"The revision of this host's own data, or 0 if it has none that can be read."`
	HasQuorum   bool     `json:"has_quorum" doc:"Whether its member serves with quorum."`
	Found       bool     `json:"found" doc:"Whether this host has the snapshot. The fields below are empty if not."`
	Src         string   `json:"src" doc:"The snapshot's path or URL."`
	SHA256      string   `json:"sha256" doc:"Its checksum."`
	Revision    int64    `json:"revision" doc:"Its revision."`
	Time        string   `json:"time" doc:"When it was taken, if its name tells."`
	Restored    *Earlier `json:"restored" doc:"Set if this host's data was restored from this very snapshot."`
}

// Earlier is how a directory was restored.
type Earlier struct {
	InitialCluster string `json:"initial_cluster" doc:"The members that it was restored with."`
	Bump           int64  `json:"bump_revision" doc:"What was added to the revision."`
}

// Report is a host's findings, with the sentence in which it summed them up.
type Report struct {
	Findings
	Host    string `json:"host"`
	Message string `json:"msg"`
}

// The sources that are no path.
const (
	Latest   = "latest"
	Survivor = "survivor"
)

// Request is what the operator asked for, and what the hosts that answer found at first.
type Request struct {
	Src, SrcHost string
	// IsOnController is whether the controller has a file at Src.
	IsOnController bool
	Targets        []string
	Force          bool
	Surveys        []Report
}

// Choice is the one snapshot that all targets get.
type Choice struct {
	HasQuorum bool     `json:"has_quorum" doc:"Whether a restore from a survivor is needless. The other fields are then empty."`
	Sender    string   `json:"sender" doc:"The host that has the data. Empty for the controller."`
	Src       string   `json:"src" doc:"The snapshot's path there, or its URL. Empty for a survivor's own data."`
	SHA256    string   `json:"sha256" doc:"Its checksum, if a host has read it."`
	Lacking   []string `json:"lacking" doc:"The targets that have not verified it yet."`
	CopyName  string   `json:"copy_name" doc:"The file name for their copies. Empty if they need none."`
}

// Choose picks the newest data, and fails if that would be a guess.
func (r Request) Choose() (Choice, error) {
	// A cluster with quorum loses nothing by staying as it is, and is what a finished restore from a survivor leaves.
	if r.Src == Survivor && !r.Force && slices.ContainsFunc(r.Surveys, func(s Report) bool { return s.HasQuorum }) {
		return Choice{HasQuorum: true}, nil
	}
	chosen, err := r.newest()
	if err != nil {
		return Choice{}, err
	}
	c := Choice{Sender: chosen.Host, Src: chosen.Src, SHA256: chosen.SHA256}
	c.Lacking = slices.DeleteFunc(slices.Clone(r.Targets), func(target string) bool {
		return slices.ContainsFunc(r.Surveys, func(s Report) bool { return s.Host == target && s.Found && s.SHA256 == c.SHA256 })
	})
	switch {
	case len(c.Lacking) == 0 || strings.HasPrefix(c.Src, "s3://"):
	case c.Src == "":
		c.CopyName = "survivor-" + c.Sender
	default:
		c.CopyName = path.Base(c.Src) // it tells the age, and whether the file is partial
	}
	return c, nil
}

func (r Request) newest() (Report, error) {
	if r.Src == Survivor {
		survivors := slices.DeleteFunc(slices.Clone(r.Surveys), func(s Report) bool { return s.OwnRevision == 0 })
		if len(survivors) == 0 {
			return Report{}, errors.New("no host has data that can be read: restore from a snapshot")
		}
		return slices.MaxFunc(survivors, byRevision), nil
	}
	holders := slices.DeleteFunc(slices.Clone(r.Surveys), func(s Report) bool { return !s.Found || s.Host != cmp.Or(r.SrcHost, s.Host) })
	switch {
	case len(holders) == 0 && r.IsOnController && r.Src != Latest:
		return Report{Findings: Findings{Src: r.Src}}, nil
	case len(holders) == 0:
		return Report{}, fmt.Errorf("neither a host nor the controller has the snapshot %s", r.Src)
	case r.Src != Latest && slices.ContainsFunc(holders, func(s Report) bool { return s.SHA256 != holders[0].SHA256 }):
		return Report{}, errors.New("the hosts have different files at that path: set etcd_restore_src_host")
	}
	// Times are to the second, in which two hosts may each have taken one.
	return slices.MaxFunc(holders, func(a, b Report) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Revision, b.Revision)) }), nil
}

func byRevision(a, b Report) int { return cmp.Compare(a.OwnRevision, b.OwnRevision) }

// Plan is how the targets are restored.
type Plan struct {
	Needed         bool                `json:"needed" doc:"With checks: whether a target is not yet restored from this snapshot."`
	InitialCluster string              `json:"initial_cluster" doc:"With checks: the new cluster's members."`
	Bump           int64               `json:"bump_revision" doc:"With checks: what to add to the snapshot's revision."`
	Summaries      map[string][]string `json:"summaries" doc:"With checks: for each host that is touched, the sentences of its plan."`
}

// margin is how far the revision goes past every one that a client may have seen.
const margin = 1_000_000_000

// Settle takes each target's findings of the snapshot that was chosen.
func (r Request) Settle(checks []Report) (Plan, error) {
	p := Plan{Summaries: map[string][]string{}}
	var pairs []string
	for _, target := range r.Targets {
		if !slices.ContainsFunc(checks, func(c Report) bool { return c.Host == target && c.Found && c.SHA256 == checks[0].SHA256 }) {
			return p, fmt.Errorf("%s has not verified the same snapshot as the other hosts, so nothing was stopped", target)
		}
	}
	for _, check := range slices.SortedFunc(slices.Values(checks), byName) {
		for _, url := range check.PeerURLs {
			pairs = append(pairs, check.MemberName+"="+url)
		}
	}
	p.InitialCluster = strings.Join(pairs, ",")
	if err := checkMembers(checks); err != nil {
		return p, err
	}
	p.Bump = margin + max(0, slices.MaxFunc(slices.Concat(r.Surveys, checks), byRevision).OwnRevision-checks[0].Revision)
	for _, check := range checks {
		if earlier := check.Restored; earlier != nil && earlier.InitialCluster == p.InitialCluster && !r.Force {
			p.Bump = earlier.Bump // a run that goes on must add what the first one did
		} else {
			p.Needed = true
		}
	}
	if !p.Needed {
		return p, nil
	}
	for _, s := range r.Surveys {
		p.Summaries[s.Host] = []string{fmt.Sprintf("Would stop and disable etcd, which is at revision %d. Join it later with add_member.yml.", s.OwnRevision)}
	}
	for _, check := range checks {
		p.Summaries[check.Host] = []string{check.Message, "Would stop the API servers and etcd, set its data aside, and restore as " + p.InitialCluster}
	}
	return p, nil
}

// byName fixes the order of initial_cluster, by which every release knows a restore that is done.
func byName(a, b Report) int {
	return cmp.Compare(strings.ToLower(a.MemberName), strings.ToLower(b.MemberName))
}

// checkMembers finds, while etcd still runs, a host whose configuration was copied from another.
func checkMembers(checks []Report) error {
	users := map[string]string{}
	for _, check := range checks {
		for _, text := range append([]string{check.MemberName}, check.PeerURLs...) {
			if other := cmp.Or(users[text], check.Host); other != check.Host {
				return fmt.Errorf("%s and %s are both configured as %s: correct etcd's configuration on one of them", other, check.Host, text)
			}
			users[text] = check.Host
		}
	}
	return nil
}
