package service

import (
	"context"
	"errors"
	"net"
	"time"

	"etcdops/internal/etcdconf"
	"etcdops/internal/install"
	"etcdops/internal/task"
)

// Report describes the host and its etcd, as they are afterwards.
type Report struct {
	Addresses  []string     `json:"addresses" doc:"The host's own IP addresses, without loopback and link-local ones."`
	Found      bool         `json:"found" doc:"Whether the host has this etcd. The fields below are empty if not."`
	Kind       install.Kind `json:"kind" doc:"What installed it: kubespray, kubeadm, k3s, rke2, microshift, debian, or systemd for any other unit."`
	Unit       string       `json:"unit" doc:"The systemd unit that runs it. Empty for a static pod."`
	ConfigFile string       `json:"config_file" doc:"The file that holds its settings."`
	DataDir    string       `json:"data_dir" doc:"Its data directory."`
	WALDir     string       `json:"wal_dir" doc:"Its separate WAL directory, if it has one."`
	State
	Client install.Client `json:"client" doc:"How to reach it, as options for the other modules."`
}

// Request is what to do with the host's etcd. Without Running, Enabled and Settings it only reports.
type Request struct {
	Locator
	Running, Enabled *bool
	Hold             bool
	Settings         etcdconf.Settings
	Timeout          time.Duration
}

// Run finds etcd, and brings it to the state that is asked for.
func (r Request) Run(ctx context.Context, t *task.Task) (*Report, error) {
	report := &Report{Addresses: ownAddresses()}
	if r.instance == APIServer {
		if r.Running == nil || r.Enabled != nil || len(r.Settings) > 0 {
			return nil, errors.New("instance kube-apiserver takes state alone")
		}
		var err error
		report.State, err = setAPIServer(ctx, t, *r.Running, r.Timeout)
		return report, err
	}
	e, err := r.FindWithin(ctx, r.Timeout)
	if e == nil {
		if t.Say("This host has no such etcd."); err == nil && (len(r.Settings) > 0 || (r.Running != nil && *r.Running)) {
			err = errors.New("there is no etcd on this host to start or to configure: install it first")
		}
		return report, err
	}
	edit, err := e.PlanEdit(r.Settings)
	if err == nil {
		err = edit.Apply(t)
	}
	if err == nil {
		report.State, err = r.change(ctx, t, e)
	}
	report.Found, report.Kind, report.Unit, report.ConfigFile = true, e.Kind, e.Unit, e.Config
	report.DataDir, report.WALDir, report.Client = e.DataDir(), e.WALDir(), e.Client()
	t.Say("%s: %s.", e, report.State)
	return report, err
}

func (r Request) change(ctx context.Context, t *task.Task, e *Etcd) (State, error) {
	change := func(s *State) {
		if r.Running != nil {
			s.Running, s.Held = *r.Running, r.Hold && !*r.Running
		}
		if r.Enabled != nil {
			s.Enabled = *r.Enabled
		}
	}
	if r.Running == nil {
		return become(ctx, t, e.runner, change)
	}
	return e.Become(ctx, t, change)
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
