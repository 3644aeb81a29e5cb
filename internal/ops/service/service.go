package service

import (
	"context"
	"errors"
	"fmt"
	"time"

	"etcdops/internal/datadir"
	"etcdops/internal/install"
	"etcdops/internal/option"
	"etcdops/internal/systemd"
	"etcdops/internal/task"
	"etcdops/internal/wait"
)

// Locator is the option that picks one of a host's etcds.
type Locator struct{ instance string }

// Main finds the main etcd.
var Main = Locator{"main"}

// Declare adds it.
func (l *Locator) Declare(s *option.Set) *option.Option {
	return s.String(&l.instance, "instance", "Which etcd: the main one, or the member of kubespray's events cluster.").OneOf("main", "events").Default("main")
}

// IsEvents reports whether the events cluster's member is meant.
func (l Locator) IsEvents() bool { return l.instance == "events" }

// systemdTimeout outlasts systemd's own 90 s for a stop, and the kubelet's pace.
const systemdTimeout = 2 * time.Minute

// Find returns the host's etcd, or nil.
func (l Locator) Find(ctx context.Context) (*Etcd, error) {
	return l.FindWithin(ctx, systemdTimeout)
}

// FindWithin is Find for a caller that sets how long a stop may take.
func (l Locator) FindWithin(ctx context.Context, timeout time.Duration) (*Etcd, error) {
	manager := systemd.Manager{Timeout: timeout}
	found, err := install.FindAsRun(ctx, manager, l.IsEvents())
	if err != nil || found == nil {
		return nil, err
	}
	e := &Etcd{Installation: found, Manager: manager, runner: podRunner{"etcd"}}
	if found.Unit != "" {
		e.runner = unitRunner{manager, found.Unit}
	}
	return e, nil
}

// Require is Find for a caller that cannot do without.
func (l Locator) Require(ctx context.Context) (*Etcd, error) {
	e, err := l.Find(ctx)
	if e == nil && err == nil {
		err = fmt.Errorf("this host has no %s etcd: it needs a unit or a static pod with etcd's configuration, which is the installer's job", l.instance)
	}
	return e, err
}

// Etcd is an installation, and the means to stop and start it.
type Etcd struct {
	*install.Installation
	Manager systemd.Manager
	runner  runner
}

func (e *Etcd) String() string { return e.runner.String() }

// State says whether etcd is meant to run. It does not say that it is healthy.
func (e *Etcd) State(ctx context.Context) (State, error) { return e.runner.state(ctx) }

// Become changes what differs from the state that change makes of the present one, and returns the new state.
// A stop returns once etcd has let go of its data; a start does not wait.
func (e *Etcd) Become(ctx context.Context, t *task.Task, change func(*State)) (State, error) {
	now, err := become(ctx, t, e.runner, func(s *State) {
		change(s)
		s.isStarting = false
	})
	if err != nil || now.Running || t.Check {
		return now, err
	}
	// This is the proof: the kubelet takes its time, and a container may outlive its unit.
	return now, wait.Until(ctx, e.Manager.Timeout, func() error {
		err := datadir.CheckIdle(e.DataDir())
		if errors.Is(err, datadir.ErrInUse) {
			return wait.Again(fmt.Errorf("%s was stopped, but %w", e, err))
		}
		return err
	})
}

// Hold stops etcd, and keeps it from starting, even after a reboot, until Start.
func (e *Etcd) Hold(ctx context.Context, t *task.Task) error {
	_, err := e.Become(ctx, t, func(s *State) { s.Running, s.Held = false, true })
	return err
}

// Start ends a hold, and starts etcd.
func (e *Etcd) Start(ctx context.Context, t *task.Task) error {
	_, err := e.Become(ctx, t, func(s *State) { s.Running, s.Held = true, false })
	return err
}

// Users are the units that must not start without etcd's data directory.
func (e *Etcd) Users() []string {
	if e.Unit == "" {
		return []string{"kubelet.service"}
	}
	return []string{e.Unit}
}

func become(ctx context.Context, t *task.Task, r runner, change func(*State)) (State, error) {
	before, err := r.state(ctx)
	if err != nil {
		return before, err
	}
	after := before
	change(&after)
	if after = r.nearest(after); after == before {
		return after, nil
	}
	if !t.Check {
		if err := r.change(ctx, before, after); err != nil {
			return before, err
		}
	}
	t.Changed()
	t.Diff(r.String(), before.String()+"\n", after.String()+"\n")
	return after, nil
}

// UsersOf returns the Users of the etcd whose data directory is dir, or the usual unit if none is known.
func UsersOf(ctx context.Context, dir string) []string {
	for _, instance := range []string{"main", "events"} {
		if e, _ := (Locator{instance}).Find(ctx); e != nil && e.DataDir() == dir {
			return e.Users()
		}
	}
	return []string{"etcd.service"}
}
