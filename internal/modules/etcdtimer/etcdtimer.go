// Package etcdtimer declares etcd_timer.
package etcdtimer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tidwall/gjson"

	"etcdops/internal/module"
	"etcdops/internal/ops/timer"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_timer.
var Module = module.Definition{
	Name:    "etcd_timer",
	Summary: "Take etcd snapshots, or drill their restore, on a schedule, from a sandboxed systemd timer",
	Description: []string{
		"Installs a copy of the executable, the job's arguments in /etc/etcdops (for root alone), and the units etcdops-<name>.service and .timer. The schedule and the arguments are checked first.",
		"The job also gets this task's AWS_*, ETCDCTL_*, proxy and secret variables. Runs never overlap, and one that was missed while the host was off is made up.",
	},
	Examples: `
- name: Take a snapshot every quarter of an hour
  etcdops.etcd.etcd_timer:
    schedule: "*/15 * * * *"
    arguments:
      dir: /var/backups/etcdops
      retention: {hourly: 24, daily: 7}

- name: Remove every etcdops timer
  etcdops.etcd.etcd_timer:
    state: absent
`,
	Result: timer.Report{},
	Declare: func(s *option.Set) module.Run {
		var request timer.Request
		var state, job string
		var stagger time.Duration
		arguments := gjson.Parse("{}")
		s.String(&state, "state", "Whether the timer exists. Removing it leaves the snapshots.").OneOf("present", "absent").Default("present")
		s.String(&job, "job", "What to run: the module etcd_snapshot, or etcd_restore_drill.").OneOf("snapshot", "drill").Default("snapshot")
		s.String(&request.Name, "name", "The timer's name, for a host with several. Without it, present uses the job's, and absent removes all.").NeverEmpty()
		s.String(&request.Schedule, "schedule", "When to run, on the host's clock: an OnCalendar expression, or five-field cron. Required for present.")
		s.Mapping(func(object gjson.Result) error { arguments = object; return nil }, "arguments", "The options of the job's module.").HoldsSecrets = true
		s.Duration(&stagger, "stagger", "Each host runs late by its own fixed part of this. Without it, a quarter of the gap between runs, up to five minutes.")
		s.Path(&request.BinDir, "bin_dir", "Where the executable goes.").Default("/usr/local/bin")
		s.PositiveDuration(&request.Manager.Timeout, "timeout", "The longest that systemd may take to answer.").Default("2m")
		return func(ctx context.Context, t *task.Task) (any, error) {
			if state == "absent" {
				return request.Remove(ctx, t)
			}
			if request.Schedule == "" {
				return nil, errors.New("schedule is required to install a timer")
			}
			if request.Name = cmp.Or(request.Name, job); s.Given("stagger") {
				request.Stagger = &stagger
			}
			checked, err := jobMakers[job](t, arguments)
			if err != nil {
				return nil, fmt.Errorf("arguments: %w", err)
			}
			return request.Install(ctx, t, checked)
		}
	},
}
