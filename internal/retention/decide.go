package retention

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"etcdops/internal/snapshot"
	"etcdops/internal/units"
)

// Action is what happens to a snapshot.
type Action int

// Leave is for a snapshot that is neither counted nor deleted.
const (
	Leave Action = iota
	Keep
	Delete
)

// Decision is the fate of one snapshot.
type Decision struct {
	snapshot.Snapshot
	Action Action
	Reason string
}

// Rules are a policy and the way that it is counted.
type Rules struct {
	Policy Policy
	// PerNode counts each node's snapshots apart.
	PerNode bool
	// RetiredAfter is how long a node may be silent before, with PerNode, all of its snapshots go.
	RetiredAfter time.Duration
}

// Decide returns a decision for each snapshot of one store and series, newest first.
// The newest usable snapshot is always kept, and with none nothing is deleted.
func Decide(rules Rules, snapshots []snapshot.Snapshot, now time.Time) []Decision {
	decisions := make([]Decision, len(snapshots))
	for i, s := range snapshots {
		decisions[i].Snapshot = s
	}
	slices.SortFunc(decisions, func(a, b Decision) int { return snapshot.NewestFirst(a.Snapshot, b.Snapshot) })

	var newest *Decision
	tallies := map[string]*tally{}
	for i := range decisions {
		d := &decisions[i]
		if !d.IsUsable(now) {
			d.Action, d.Reason = decideUnusable(d.Snapshot, newest, now)
			continue
		}
		if newest == nil {
			newest = d
		}
		group := ""
		if rules.PerNode {
			group = d.Node
		}
		if tallies[group] == nil {
			// Snapshots that name no node cannot show that their node is gone.
			tallies[group] = &tally{newest: d.Time, retired: group != "" && newest.Time.Sub(d.Time) > rules.RetiredAfter}
		}
		d.Action, d.Reason = tallies[group].decide(rules, d.Snapshot)
		if d == newest && d.Action != Keep {
			d.Action, d.Reason = Keep, "the newest"
		}
	}
	return decisions
}

func decideUnusable(s snapshot.Snapshot, newest *Decision, now time.Time) (Action, string) {
	switch {
	case s.IsAhead(now), s.Condition == snapshot.Doubtful:
		return Leave, s.Flaw(now)
	case newest == nil || !newest.Time.After(s.Time):
		return Leave, s.Problem + "; left until a newer good snapshot exists, as it may still be being written"
	}
	return Delete, s.Problem
}

// period numbers the stretches of time of one rule, so that two times in the same one are equal.
type period struct {
	name  string
	limit func(Policy) int64
	of    func(time.Time) int
}

var periods = [...]period{
	{"hourly", func(p Policy) int64 { return p.Hourly }, func(t time.Time) int { return (t.Year()*1000+t.YearDay())*100 + t.Hour() }},
	{"daily", func(p Policy) int64 { return p.Daily }, func(t time.Time) int { return t.Year()*1000 + t.YearDay() }},
	{"weekly", func(p Policy) int64 { return p.Weekly }, func(t time.Time) int { year, week := t.ISOWeek(); return year*100 + week }},
	{"monthly", func(p Policy) int64 { return p.Monthly }, func(t time.Time) int { return t.Year()*100 + int(t.Month()) }},
}

// tally counts one group's usable snapshots as they pass, newest first.
type tally struct {
	newest  time.Time
	retired bool
	seen    int64
	filled  [len(periods)]int64
	current [len(periods)]int
}

func (t *tally) decide(rules Rules, s snapshot.Snapshot) (Action, string) {
	if t.retired {
		return Delete, fmt.Sprintf("node %s took none in the %s before the newest snapshot", s.Node, units.Duration(rules.RetiredAfter))
	}
	policy := rules.Policy
	var reasons []string
	if t.seen++; t.seen <= policy.Last {
		reasons = append(reasons, fmt.Sprintf("last %d of %d", t.seen, policy.Last))
	}
	for i, p := range periods {
		if t.filled[i] >= p.limit(policy) {
			continue
		}
		if number := p.of(s.Time.UTC()); t.filled[i] == 0 || number != t.current[i] {
			t.filled[i], t.current[i] = t.filled[i]+1, number
			reasons = append(reasons, fmt.Sprintf("%s %d of %d", p.name, t.filled[i], p.limit(policy)))
		}
	}
	if policy.Within > 0 && t.newest.Sub(s.Time) <= policy.Within {
		reasons = append(reasons, "within "+units.Duration(policy.Within)+" of the newest")
	}
	if len(reasons) == 0 {
		return Delete, "no rule keeps it"
	}
	return Keep, strings.Join(reasons, ", ")
}
