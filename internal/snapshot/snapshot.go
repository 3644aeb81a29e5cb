// Package snapshot knows the names of snapshots in every layout. It does no I/O.
package snapshot

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Layout names the tool whose convention a snapshot follows.
type Layout string

// The layouts that are read.
const (
	Own       Layout = "own"
	K3s       Layout = "k3s"
	Kubespray Layout = "kubespray"
	OpenShift Layout = "openshift"
	Cron      Layout = "cron"
)

// Series with a fixed meaning.
const (
	Scheduled = "etcd-snapshot"
	OnDemand  = "on-demand"
	// StaleSuffix ends the series of snapshots that were taken without quorum.
	StaleSuffix = "-stale"
)

// Condition is what is known about a snapshot's content.
type Condition int

// A snapshot is taken to be Good until its size or a verification says otherwise.
const (
	Good Condition = iota
	// Damaged is known to be useless: empty, cut short, or failing its checksum.
	Damaged
	// Doubtful could not be checked, or lacks a part.
	Doubtful
)

// Snapshot is one snapshot in a store.
type Snapshot struct {
	// Entry is its file or folder, directly in the store.
	Entry string
	// Companions are files that go with it.
	Companions []string
	Layout     Layout
	// Cluster is its owner, or "" if it is unmarked. Name and Node are "" in layouts that lack them.
	Cluster, Name, Node string
	Time                time.Time
	Size                int64

	Condition Condition
	// Problem explains a Condition other than Good.
	Problem string
	// SHA256 is set once the content is verified.
	SHA256 string
}

// KubesprayFile is the database in one of kubespray's folders.
const KubesprayFile = "snapshot.db"

// File is the path of the database within the store.
func (s Snapshot) File() string {
	if s.Layout == Kubespray {
		return s.Entry + "/" + KubesprayFile
	}
	return s.Entry
}

// InSeries reports whether s is in the series name or, for "", in its layout's scheduled series.
func (s Snapshot) InSeries(name string) bool {
	if name == "" {
		return s.Name == Scheduled || s.Name == ""
	}
	return s.Name == name
}

// IsStale reports whether s was taken without quorum.
func (s Snapshot) IsStale() bool { return s.Layout == Own && strings.HasSuffix(s.Name, StaleSuffix) }

// clockSkew is how far two hosts' clocks may differ before a date is not believed.
const clockSkew = 5 * time.Minute

// IsAhead reports whether s is dated too far in the future to be believed.
func (s Snapshot) IsAhead(now time.Time) bool { return s.Time.After(now.Add(clockSkew)) }

// IsUsable reports whether s may count as a backup.
func (s Snapshot) IsUsable(now time.Time) bool { return s.Condition == Good && !s.IsAhead(now) }

// Flaw says why s is not usable.
func (s Snapshot) Flaw(now time.Time) string {
	if s.IsAhead(now) {
		return "dated over five minutes ahead, in the future (check the clocks, and time_zone)"
	}
	return s.Problem
}

// NewestFirst orders by the time in the name. Ties go by name, so that every host decides alike.
func NewestFirst(a, b Snapshot) int {
	if order := b.Time.Compare(a.Time); order != 0 {
		return order
	}
	return strings.Compare(b.Entry, a.Entry)
}

// Unmarked is how a message names the owner of snapshots that have none.
const Unmarked = "(unmarked)"

// Owners lists the clusters that own the snapshots.
func Owners(snapshots []Snapshot) []string {
	seen := map[string]bool{}
	var owners []string
	for _, s := range snapshots {
		if owner := cmp.Or(s.Cluster, Unmarked); !seen[owner] {
			seen[owner] = true
			owners = append(owners, owner)
		}
	}
	slices.Sort(owners)
	return owners
}
