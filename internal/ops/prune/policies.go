package prune

import (
	"time"

	"etcdops/internal/option"
	"etcdops/internal/retention"
	"etcdops/internal/store"
)

// Policies are the options that say what to keep.
type Policies struct {
	policy, s3Policy retention.Policy
	per              string
	retiredAfter     time.Duration
}

// Declare adds them, and returns retention, which a module may require.
func (p *Policies) Declare(s *option.Set) *option.Option {
	main := s.Pairs(option.Into(&p.policy, retention.ParsePolicy), "retention",
		"What to keep: a count, or rules as a mapping or as last=5,daily=7. Any one of last, hourly, daily, weekly, monthly and within keeps a snapshot.")
	s.Pairs(option.Into(&p.s3Policy, retention.ParsePolicy), "s3_retention", "What to keep on S3. Without it, retention.")
	s.String(&p.per, "retention_per", "Whether the snapshots of all nodes count together, or each node's apart.").OneOf("cluster", "node").Default("cluster")
	s.PositiveDuration(&p.retiredAfter, "retired_after", "With retention_per node: delete the snapshots of a node that has taken none in this long before the newest snapshot.").Default("7d")
	return main
}

// For returns the rules of one kind of store. Their policy is unset if the store is not to be pruned.
func (p *Policies) For(kind string) retention.Rules {
	rules := retention.Rules{Policy: p.policy, PerNode: p.per == "node", RetiredAfter: p.retiredAfter}
	if kind == store.KindS3 && p.s3Policy.IsSet() {
		rules.Policy = p.s3Policy
	}
	return rules
}
