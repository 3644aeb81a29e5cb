// Package restoreplan declares etcd_restore_plan.
package restoreplan

import (
	"cmp"
	"context"

	"etcdops/internal/module"
	"etcdops/internal/option"
	"etcdops/internal/recovery"
	"etcdops/internal/task"
)

// Module is etcd_restore_plan.
var Module = module.Definition{
	Name:    "etcd_restore_plan",
	Summary: "Plan the restore of a whole etcd cluster from what its hosts have found",
	Description: []string{
		"The role etcd_restore runs it twice: to choose the snapshot, and with checks, once every target has verified that, to settle the members and the revision. It only computes.",
	},
	Examples: `
- name: Choose the survivor with the newest data
  etcdops.etcd.etcd_restore_plan:
    src: survivor
    targets: [node1, node2]
    surveys:
      - {host: node1, own_revision: 4000}
      - {host: node2, own_revision: 5000}
`,
	Result: result{},
	Declare: func(s *option.Set) module.Run {
		var request recovery.Request
		var checks []recovery.Report
		s.String(&request.Src, "src", "A path, an s3:// URL, latest or survivor.").Required()
		s.String(&request.SrcHost, "src_host", "Take only the snapshot that this host has.")
		s.Bool(&request.IsOnController, "on_controller", "Whether the controller has a file at src.")
		s.List(&request.Targets, "targets", "The hosts of the new cluster.").Required().NeverEmpty()
		s.Records(&request.Surveys, "surveys", "The result of etcd_restore_info on each host that answers, with its name as host.").Required()
		s.Records(&checks, "checks", "The same from each target, for the snapshot that was chosen.")
		s.Bool(&request.Force, "force", "Restore although the cluster has quorum, or has been restored from this snapshot.")
		s.NoTimeout()
		return func(_ context.Context, t *task.Task) (any, error) {
			var r result
			var err error
			if r.Choice, err = request.Choose(); r.HasQuorum {
				t.Say("The cluster has quorum, so it needs no restore from a survivor. Use replace_member.yml for a lost member, or set etcd_restore_force.")
				return r, nil
			}
			if err == nil && s.Given("checks") {
				r.Plan, err = request.Settle(checks)
			}
			t.Say("The source is %s, from %s.", cmp.Or(r.Src, "the member's own data"), cmp.Or(r.Sender, "the controller"))
			return r, err
		}
	},
}

type result struct {
	recovery.Choice
	recovery.Plan
}
