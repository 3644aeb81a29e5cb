// Package service is the one place that finds, stops, starts and reconfigures the etcd on this host, whatever runs it.
package service

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"etcdops/internal/durable"
	"etcdops/internal/install"
	"etcdops/internal/systemd"
)

// State is whether something runs now, and whether it will after a reboot.
type State struct {
	Running bool `json:"running" doc:"Whether it is meant to be running. That does not say it is healthy."`
	Enabled bool `json:"enabled" doc:"Whether it starts at boot."`
	Held    bool `json:"held" doc:"Whether we keep it from starting, as during a move, a join or a restore."`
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

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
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

func (u unitRunner) state(ctx context.Context) (State, error) {
	if !systemd.IsInCharge() {
		return State{}, nil
	}
	unit, err := u.manager.Show(ctx, u.name)
	return State{unit.IsRunning(), unit.IsEnabled(), exists(u.holdFile())}, err
}

func (unitRunner) nearest(wanted State) State { return wanted }

func (u unitRunner) change(ctx context.Context, from, to State) error {
	if !systemd.IsInCharge() {
		return fmt.Errorf("cannot control %s: systemd is not running here", u.name)
	}
	var commands [][]string
	if from.Held != to.Held {
		if err := u.setHeld(to.Held); err != nil {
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
	return u.manager.ControlAll(ctx, commands...)
}

func (u unitRunner) setHeld(held bool) error {
	dir := filepath.Dir(u.holdFile())
	if !held {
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
	return p.nearest(State{Running: exists(p.live())}), nil
}

func (podRunner) nearest(wanted State) State {
	return State{wanted.Running, wanted.Running, !wanted.Running}
}

func (p podRunner) change(_ context.Context, _, to State) error {
	if to.Running {
		return durable.Rename(p.parked(), p.live())
	}
	return durable.Rename(p.live(), p.parked())
}
