// Package service is the one place that finds, stops, starts and reconfigures the etcd on this host, whatever runs it.
package service

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"etcdops/internal/durable"
	"etcdops/internal/install"
	"etcdops/internal/paths"
	"etcdops/internal/systemd"
)

// State is whether something runs now, and whether it will after a reboot.
type State struct {
	Running bool `json:"running" doc:"Whether it is meant to be running. That does not say it is healthy."`
	Enabled bool `json:"enabled" doc:"Whether it starts at boot."`
	Held    bool `json:"held" doc:"Whether we keep it from starting, as during a move, a join or a restore."`

	// isStarting is left by a run that ended a hold, and was killed before it had finished the start.
	isStarting bool
}

func (s State) String() string {
	return map[bool]string{true: "running", false: "stopped"}[s.Running] + map[bool]string{true: ", enabled", false: ", disabled"}[s.Enabled] +
		map[bool]string{true: ", held"}[s.Held]
}

// runner is what keeps a program running.
type runner interface {
	fmt.Stringer
	state(ctx context.Context) (State, error)
	// nearest is the state that this runner reaches when it is asked for wanted.
	nearest(wanted State) State
	// change returns once the change is asked for, which may be before it takes effect.
	change(ctx context.Context, from, to State) error
}

type unitRunner struct {
	manager systemd.Manager
	name    string
}

func (u unitRunner) String() string { return u.name }

// holdFile is a drop-in that fails every start. Later releases must look for it.
func (u unitRunner) holdFile() string {
	return filepath.Join(systemd.UnitDir, u.name+".d", "etcdops-hold.conf")
}

const holdText = systemd.Heading + "# Its data is being worked on. Run the interrupted playbook again, which removes this.\n" +
	"[Unit]\nAssertPathExists=/held-by-etcdops\n"

// startingFile stands from before a hold ends until the start has been asked for. Without it, an etcd that
// is left between the two would look stopped on purpose. A reboot starts that etcd, and so clears the file too.
func (u unitRunner) startingFile() string { return "/run/etcdops-" + u.name + ".starting" }

func (u unitRunner) state(ctx context.Context) (State, error) {
	if !systemd.IsInCharge() {
		return State{}, nil
	}
	unit, err := u.manager.Show(ctx, u.name)
	s := State{unit.IsRunning(), unit.IsEnabled(), paths.Exists(u.holdFile()), paths.Exists(u.startingFile())}
	s.Held = s.Held || (s.isStarting && !s.Running)
	return s, err
}

func (unitRunner) nearest(wanted State) State { return wanted }

func (u unitRunner) change(ctx context.Context, from, to State) error {
	if !systemd.IsInCharge() {
		return fmt.Errorf("cannot control %s: systemd is not running here", u.name)
	}
	var commands [][]string
	// Also if it seems held already: the run that wrote the hold may have been killed before systemd read it.
	if from.Held || to.Held {
		if err := u.setHold(to); err != nil {
			return err
		}
		commands = append(commands, []string{"daemon-reload"})
	}
	if from.Enabled != to.Enabled {
		commands = append(commands, []string{map[bool]string{true: "enable", false: "disable"}[to.Enabled], u.name})
	}
	switch {
	case from.Running && !to.Running:
		commands = append(commands, []string{"stop", u.name})
	case to.Running && !from.Running:
		// A unit that crashed often is refused a start until this. It fails for one that is not loaded, which is as good.
		_ = u.manager.Control(ctx, "reset-failed", u.name)
		// etcd reports ready only with quorum, which may need the members that start after it.
		commands = append(commands, []string{"start", "--no-block", u.name})
	}
	if err := u.manager.ControlAll(ctx, commands...); err != nil {
		return err
	}
	return durable.Remove(u.startingFile())
}

func (u unitRunner) setHold(to State) error {
	dir := filepath.Dir(u.holdFile())
	if to.Running {
		if err := os.WriteFile(u.startingFile(), nil, 0o644); err != nil {
			return err
		}
	}
	if !to.Held {
		defer os.Remove(dir) // only if it is empty
		return durable.Remove(u.holdFile())
	}
	if err := durable.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return durable.WriteFile(u.holdFile(), holdText, 0o644)
}

// podRunner is a static pod, which the kubelet runs for as long as its manifest is in place.
type podRunner struct{ name string }

func (p podRunner) String() string { return "the static pod " + p.name }

func (p podRunner) live() string   { return install.OnHost(install.Manifest(p.name)) }
func (p podRunner) parked() string { return install.OnHost(install.ParkedManifest(p.name)) }

func (p podRunner) state(context.Context) (State, error) {
	return p.nearest(State{Running: paths.Exists(p.live())}), nil
}

func (podRunner) nearest(wanted State) State {
	return State{Running: wanted.Running, Enabled: wanted.Running, Held: !wanted.Running}
}

func (p podRunner) change(_ context.Context, _, to State) error {
	if to.Running {
		return durable.Rename(p.parked(), p.live())
	}
	return durable.Rename(p.live(), p.parked())
}
