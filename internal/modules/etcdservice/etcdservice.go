// Package etcdservice declares etcd_service.
package etcdservice

import (
	"context"

	"etcdops/internal/module"
	"etcdops/internal/ops/service"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_service.
var Module = module.Definition{
	Name:    "etcd_service",
	Summary: "Find, stop and start the etcd on a host, whatever runs it",
	Description: []string{
		"The roles' one way to a host's etcd: a systemd unit, kubeadm's static pod, or k3s, RKE2 or MicroShift, where the whole product stops. It does not look at quorum.",
		"A static pod is stopped by moving its manifest to /etc/kubernetes/etcd.yaml.stopped-by-etcdops. A stop returns once etcd has let go of its data; a start does not wait for health.",
	},
	Examples: `
- name: Find out how etcd is installed
  etcdops.etcd.etcd_service:
  register: installed

- name: Keep a removed member from starting again
  etcdops.etcd.etcd_service:
    state: stopped
    enabled: false
`,
	Result: service.Report{},
	Declare: func(s *option.Set) module.Run {
		var request service.Request
		var instance, state string
		var enabled bool
		s.String(&instance, "instance", "Which etcd: the main one, or the member of kubespray's events cluster.").OneOf("main", "events").Default("main")
		s.String(&state, "state", "Stop or start it. Without state and enabled, nothing changes.").OneOf("stopped", "started")
		s.Bool(&enabled, "enabled", "Whether it starts at boot. A static pod follows state.")
		s.PositiveDuration(&request.Timeout, "timeout", "The longest that a stop may take.").Default("2m")
		return func(ctx context.Context, t *task.Task) (any, error) {
			request.Events = instance == "events"
			if state != "" {
				request.Running = new(state == "started")
			}
			if s.Given("enabled") {
				request.Enabled = &enabled
			}
			return request.Run(ctx, t)
		}
	},
}
