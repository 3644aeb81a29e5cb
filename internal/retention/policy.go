// Package retention decides which snapshots to keep, and why. It does no I/O.
package retention

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"etcdops/internal/units"
)

// Policy keeps what any one of its rules keeps. A rule that is 0 is not in use.
type Policy struct {
	Last, Hourly, Daily, Weekly, Monthly int64
	// Within counts back from the newest snapshot, so that an outage does not empty the store.
	Within time.Duration
}

// IsSet reports whether the policy has a rule.
func (p Policy) IsSet() bool { return p != Policy{} }

// ParsePolicy reads a count ("5") or rules ("last=5,daily=7,within=48h").
func ParsePolicy(text string) (Policy, error) {
	if text = strings.TrimSpace(text); text == "" {
		return Policy{}, errors.New("the policy is empty: give a count, or rules such as last=5,daily=7")
	}
	if !strings.Contains(text, "=") {
		text = "last=" + text
	}
	var policy Policy
	seen := map[string]bool{}
	for rule := range strings.SplitSeq(strings.TrimSuffix(text, ","), ",") {
		name, value, _ := strings.Cut(rule, "=")
		if name = strings.TrimSpace(name); seen[name] {
			return Policy{}, fmt.Errorf("the rule %s is given twice", name)
		}
		seen[name] = true
		if err := policy.set(name, strings.TrimSpace(value)); err != nil {
			return Policy{}, err
		}
	}
	return policy, nil
}

func (p *Policy) set(name, value string) (err error) {
	counts := map[string]*int64{"last": &p.Last, "hourly": &p.Hourly, "daily": &p.Daily, "weekly": &p.Weekly, "monthly": &p.Monthly}
	var amount int64
	switch count := counts[name]; {
	case count != nil:
		*count, err = units.ParseInt(value)
		amount = *count
	case name == "within":
		p.Within, err = units.ParseDuration(value)
		amount = int64(p.Within)
	default:
		return fmt.Errorf("%q is not a rule: use last, hourly, daily, weekly, monthly or within", name)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if amount <= 0 {
		return fmt.Errorf(`%s must be above zero, not %s: some tools read that as "keep all" and others as "delete all". Leave out what you do not want`, name, value)
	}
	return nil
}
