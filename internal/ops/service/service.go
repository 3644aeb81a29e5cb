package service

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"etcdops/internal/datadir"
	"etcdops/internal/install"
	"etcdops/internal/systemd"
	"etcdops/internal/task"
	"etcdops/internal/wait"
)

// Report describes the host and its etcd, as they are afterwards.
type Report struct {
	Addresses  []string       `json:"addresses" doc:"The host's own IP addresses, without loopback and link-local ones."`
	Found      bool           `json:"found" doc:"Whether the host has this etcd. The fields below are empty if not."`
	Kind       install.Kind   `json:"kind" doc:"What installed it: kubespray, kubeadm, k3s, rke2, microshift or debian."`
	Unit       string         `json:"unit" doc:"The systemd unit that runs it. Empty for a static pod."`
	ConfigFile string         `json:"config_file" doc:"The file that holds its settings."`
	DataDir    string         `json:"data_dir" doc:"Its data directory."`
	Running    bool           `json:"running" doc:"Whether it is meant to be running. That does not say it is healthy."`
	Enabled    bool           `json:"enabled" doc:"Whether it starts at boot."`
	Client     install.Client `json:"client" doc:"How to reach it, as options for the other modules."`
}

// Request is what to do with the host's etcd. With neither Running nor Enabled it only reports.
type Request struct {
	Events           bool
	Running, Enabled *bool
	Timeout          time.Duration
}

// Run finds etcd, and brings it to the state that is asked for.
func (r Request) Run(ctx context.Context, t *task.Task) (*Report, error) {
	report := &Report{Addresses: ownAddresses()}
	found, err := r.find()
	if err != nil {
		return report, err
	}
	if found == nil {
		t.Say("This host has no such etcd.")
		if r.Running != nil && *r.Running {
			return report, errors.New("there is no etcd on this host to start: install it first")
		}
		return report, nil
	}
	report.Found, report.Kind, report.Unit, report.ConfigFile = true, found.Kind, found.Unit, found.Config
	report.DataDir, report.Client = found.Settings["data-dir"], found.Client()
	var runs runner = podRunner{"etcd"}
	if found.Unit != "" {
		runs = unitRunner{systemd.Manager{Timeout: r.Timeout}, found.Unit}
	}
	now, err := r.change(ctx, t, runs)
	report.Running, report.Enabled = now.running, now.enabled
	if err == nil && r.Running != nil && !*r.Running && !t.Check {
		err = r.awaitIdle(ctx, install.OnHost(report.DataDir))
	}
	return report, err
}

func (r Request) find() (*install.Installation, error) {
	if r.Events {
		return install.FindEvents()
	}
	return install.Find()
}

func (r Request) change(ctx context.Context, t *task.Task, runs runner) (state, error) {
	before, err := runs.state(ctx)
	if err != nil {
		return before, err
	}
	now := before
	step := func(wanted, current *bool, set func(context.Context, bool) error) {
		if err != nil || wanted == nil || *wanted == *current {
			return
		}
		if !t.Check {
			err = set(ctx, *wanted)
		}
		if err == nil {
			*current = *wanted
			t.Changed()
		}
	}
	step(r.Running, &now.running, runs.setRunning)
	if _, isPod := runs.(podRunner); isPod {
		now.enabled = now.running
	} else {
		step(r.Enabled, &now.enabled, runs.setEnabled)
	}
	t.Diff(runs.String(), before.String()+"\n", now.String()+"\n")
	t.Say("%s: %s.", runs, now)
	return now, err
}

func (s state) String() string {
	return map[bool]string{true: "running", false: "stopped"}[s.running] + ", " + map[bool]string{true: "enabled", false: "disabled"}[s.enabled]
}

// awaitIdle is the proof that etcd has stopped: the kubelet takes its time, and a container may outlive its unit.
func (r Request) awaitIdle(ctx context.Context, dir string) error {
	if dir == "" {
		return nil
	}
	return wait.Until(ctx, r.Timeout, func() error {
		err := datadir.CheckIdle(dir)
		if errors.Is(err, datadir.ErrInUse) {
			return wait.Again(fmt.Errorf("etcd was told to stop, but %w", err))
		}
		return err
	})
}

func ownAddresses() []string {
	networks, _ := net.InterfaceAddrs() // a sandbox may forbid it, and the inventory's addresses still serve
	var addresses []string
	for _, network := range networks {
		if ip, ok := network.(*net.IPNet); ok && ip.IP.IsGlobalUnicast() {
			addresses = append(addresses, ip.IP.String())
		}
	}
	return addresses
}
