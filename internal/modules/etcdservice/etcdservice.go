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
	Summary: "Find, stop, start and reconfigure the etcd on a host, whatever runs it",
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
		var state string
		var enabled bool
		request.Declare(s).OneOf("main", "events", service.APIServer).Help += " With kube-apiserver, state holds that, or starts one that is held."
		s.Bool(&request.Hold, "hold", "With stopped: keep it from starting, even after a reboot, until state is started.")
		s.String(&state, "state", "Stop or start it. Without state, enabled and settings, nothing changes.").OneOf("stopped", "started")
		s.Bool(&enabled, "enabled", "Whether it starts at boot. A static pod follows state.")
		s.Texts((*map[string]string)(&request.Settings), "settings", "Settings to write, by the names of etcd's flags, such as data-dir. The rest of the file stays byte for byte. They apply from the next start.")
		s.PositiveDuration(&request.Timeout, "timeout", "The longest that a stop may take.").Default("2m")
		return func(ctx context.Context, t *task.Task) (any, error) {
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
