// Package service finds, stops and starts the etcd on this host, whatever runs it.
package service

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"etcdops/internal/durable"
	"etcdops/internal/install"
	"etcdops/internal/systemd"
)

// state is whether something runs now, and whether it will after a reboot.
type state struct{ running, enabled bool }

// runner is what keeps a program running. Its changes return once they are asked for, which may be before they take effect.
type runner interface {
	fmt.Stringer
	state(ctx context.Context) (state, error)
	setRunning(ctx context.Context, running bool) error
	setEnabled(ctx context.Context, enabled bool) error
}

type unitRunner struct {
	manager systemd.Manager
	name    string
}

func (u unitRunner) String() string { return u.name }

func (u unitRunner) state(ctx context.Context) (state, error) {
	if !systemd.IsInCharge() {
		return state{}, nil
	}
	unit, err := u.manager.Show(ctx, u.name)
	return state{unit.IsRunning(), unit.IsEnabled()}, err
}

func (u unitRunner) control(ctx context.Context, args ...string) error {
	if !systemd.IsInCharge() {
		return fmt.Errorf("cannot control %s: systemd is not running here", u.name)
	}
	return u.manager.Control(ctx, append(args, "--", u.name)...)
}

func (u unitRunner) setRunning(ctx context.Context, running bool) error {
	if !running {
		return u.control(ctx, "stop")
	}
	// A unit that crashed often is refused a start until this. It fails for one that is not loaded, which is as good.
	_ = u.control(ctx, "reset-failed")
	// etcd reports ready only with quorum, which may need the members that start after it.
	return u.control(ctx, "start", "--no-block")
}

func (u unitRunner) setEnabled(ctx context.Context, enabled bool) error {
	if enabled {
		return u.control(ctx, "enable")
	}
	return u.control(ctx, "disable")
}

// podRunner is a static pod, which the kubelet runs for as long as its manifest is in place.
type podRunner struct{ name string }

func (p podRunner) String() string { return "the static pod " + p.name }

func (p podRunner) state(context.Context) (state, error) {
	_, err := os.Stat(install.OnHost(install.Manifest(p.name)))
	if errors.Is(err, fs.ErrNotExist) {
		return state{}, nil
	}
	return state{true, true}, err
}

func (p podRunner) setRunning(_ context.Context, running bool) error {
	live, parked := install.OnHost(install.Manifest(p.name)), install.OnHost(install.ParkedManifest(p.name))
	if running {
		return durable.Rename(parked, live)
	}
	return durable.Rename(live, parked)
}

func (podRunner) setEnabled(context.Context, bool) error { return nil }
