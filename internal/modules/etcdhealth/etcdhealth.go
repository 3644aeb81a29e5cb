// Package etcdhealth declares etcd_health.
package etcdhealth

import (
	"context"

	"etcdops/internal/cluster"
	"etcdops/internal/module"
	"etcdops/internal/ops/health"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_health.
var Module = module.Definition{
	Name:    "etcd_health",
	Summary: "Report an etcd cluster's health, and wait for it",
	Description: []string{
		"Probes all members at once, so dead ones cost one timeout in all. A voter is healthy if it serves a read that a majority confirms.",
	},
	Examples: `
- name: Wait until every member is back
  etcdops.etcd.etcd_health:
    require: all
    wait: 2m
`,
	Result: health.Report{},
	Declare: func(s *option.Set) module.Run {
		var request health.Request
		var connection cluster.Options
		s.String(&request.Require, "require", "Fail unless this holds. all also means that no alarm is raised.").OneOf("none", "quorum", "all").Default("quorum")
		s.Duration(&request.Wait, "wait", "Keep probing this long for it to hold.")
		connection.Declare(s, "5s")
		return func(ctx context.Context, t *task.Task) (any, error) {
			return cluster.With(connection, func(c *cluster.Cluster) (any, error) { return request.Run(ctx, t, c) })
		}
	},
}
