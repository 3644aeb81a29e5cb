// Package datadirstate declares etcd_data_dir.
package datadirstate

import (
	"context"
	"errors"

	"etcdops/internal/module"
	"etcdops/internal/ops/relocate"
	"etcdops/internal/ops/service"
	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Module is etcd_data_dir.
var Module = module.Definition{
	Name:    "etcd_data_dir",
	Summary: "Move a stopped etcd's data directory, or remove it wherever it was moved",
	Description: []string{
		"A move is a rename, or across file systems a copy that is read back and synced before the source goes. One whole copy exists at every instant, and the same call finishes an interrupted move.",
		"absent follows the link that a move left, and undoes its bind. Any other mount point is emptied and stays mounted; files that are not etcd's stay. Both refuse while an etcd has the directory open.",
	},
	Examples: `
- name: Move the data to a faster disk, where etcd still finds it
  etcdops.etcd.etcd_data_dir:
    state: moved
    src: /var/lib/etcd
    path: /mnt/fast/etcd
    link: bind
    require_mount: true

- name: Remove the data, the bind and all
  etcdops.etcd.etcd_data_dir:
    state: absent
    path: /var/lib/etcd
`,
	Result: relocate.Outcome{},
	Declare: func(s *option.Set) module.Run {
		var move relocate.Move
		var state, link string
		s.String(&state, "state", "What to do with the directory.").OneOf("moved", "absent").Required()
		s.Path(&move.Path, "path", "The destination, which must be missing or empty; for absent, the directory to remove.").Required()
		s.Path(&move.Src, "src", "For moved: the directory to move.")
		s.String(&link, "link", "What to leave at src. Without it nothing is left, and the link of a move that is already done stays.").OneOf("none", "symlink", "bind")
		s.Bool(&move.RequireMount, "require_mount", "Fail if path is on the root file system, as it is when its disk is not mounted.")
		s.List(&move.Units, "units", "The systemd units that must not start without the bind. Without it, what runs this host's etcd.")
		s.PositiveDuration(&move.Manager.Timeout, "timeout", "The longest that systemd may take to mount or unmount.").Default("2m")
		return func(ctx context.Context, t *task.Task) (any, error) {
			if move.Link = relocate.Link(link); state == "moved" {
				return moveData(ctx, t, move)
			}
			if move.Src != "" {
				return nil, errors.New("src is for state moved: absent removes path, and follows its link")
			}
			plan, err := relocate.Removal{Paths: []string{move.Path}, Manager: move.Manager}.Plan()
			if err != nil {
				return nil, err
			}
			return plan.Apply(ctx, t)
		}
	},
}

func moveData(ctx context.Context, t *task.Task, move relocate.Move) (any, error) {
	if move.Src == "" {
		return nil, errors.New("src is required for state moved")
	}
	if move.Link == relocate.Bind && len(move.Units) == 0 {
		move.Units = service.UsersOf(ctx, move.Src)
	}
	plan, err := move.Plan()
	if err != nil {
		return nil, err
	}
	return &plan.Outcome, plan.Apply(ctx, t)
}
