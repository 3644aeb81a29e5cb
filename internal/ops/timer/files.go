// Package timer runs a module on a schedule, from systemd and with no Ansible.
package timer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"etcdops/internal/hostfile"
	"etcdops/internal/systemd"
)

// These names are stored on hosts, so later releases must find them.
const (
	configDir  = "/etc/etcdops"
	unitPrefix = "etcdops-"
	program    = "etcdops-job"
)

// Job is one module call, checked and ready to be stored.
type Job struct {
	Module    string
	Arguments map[string]any
	// Writable are the only folders that it may write in. Those that are missing are made with the given mode.
	Writable map[string]fs.FileMode
}

type plan struct {
	unit, executable string
	job              Job
	calendars        []string
	stagger          time.Duration
}

func configPath(unit string) string       { return configDir + "/" + unit + ".json" }
func unitPath(unit, suffix string) string { return systemd.UnitDir + "/" + unit + suffix }

// The two capabilities read certificates and write metrics in folders that other users own.
const sandbox = `User=root
Nice=10
IOSchedulingPriority=7
CapabilityBoundingSet=CAP_DAC_OVERRIDE CAP_DAC_READ_SEARCH
NoNewPrivileges=yes
ProtectSystem=strict
ProtectHome=read-only
PrivateDevices=yes
ProtectKernelTunables=yes
ProtectKernelModules=yes
ProtectControlGroups=yes
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK
RestrictNamespaces=yes
RestrictRealtime=yes
LockPersonality=yes
MemoryDenyWriteExecute=yes
SystemCallArchitectures=native
SystemCallFilter=@system-service
SystemCallErrorNumber=EPERM
`

// files renders the timer. Its configuration is the module's JSON arguments, whose format every release keeps.
func (p plan) files() ([]hostfile.File, error) {
	config, err := json.MarshalIndent(p.job.Arguments, "", "  ")
	writable := slices.Sorted(maps.Keys(p.job.Writable))
	if err := cmp.Or(err, systemd.CheckText(writable...)); err != nil {
		return nil, err
	}
	var service, timer strings.Builder
	// A oneshot service is never started while it runs, so runs do not overlap.
	fmt.Fprintf(&service, "%s[Unit]\nDescription=Scheduled %s\nWants=network-online.target\nAfter=network-online.target\n\n", systemd.Heading, p.job.Module)
	fmt.Fprintf(&service, "[Service]\nType=oneshot\nExecStart=%s %s %s\nTimeoutStartSec=6h\n%s", p.executable, p.job.Module, configPath(p.unit), sandbox)
	for _, dir := range writable {
		// With "-", a folder that has gone fails the job, which reports it, and not systemd's set-up.
		fmt.Fprintf(&service, "ReadWritePaths=%s\n", systemd.Word("-"+dir))
	}
	fmt.Fprintf(&timer, "%s[Unit]\nDescription=Schedule of %s\n\n[Timer]\n", systemd.Heading, p.job.Module)
	for _, calendar := range p.calendars {
		fmt.Fprintf(&timer, "OnCalendar=%s\n", calendar)
	}
	fmt.Fprintf(&timer, "RandomizedDelaySec=%dms\nFixedRandomDelay=yes\nAccuracySec=1s\nPersistent=yes\n\n[Install]\nWantedBy=timers.target\n", p.stagger.Milliseconds())
	return []hostfile.File{
		{Path: configPath(p.unit), Content: string(config) + "\n", Mode: 0o600},
		{Path: unitPath(p.unit, ".service"), Content: service.String(), Mode: 0o644},
		{Path: unitPath(p.unit, ".timer"), Content: timer.String(), Mode: 0o644},
	}, nil
}

// defaultStagger spreads the nodes over a quarter of the shortest gap between runs, and over five minutes at most.
func defaultStagger(elapses []time.Time) time.Duration {
	slices.SortFunc(elapses, time.Time.Compare)
	elapses = slices.CompactFunc(elapses, time.Time.Equal)
	if len(elapses) < 2 {
		return 15 * time.Second
	}
	stagger := 5 * time.Minute
	for i := 1; i < len(elapses); i++ {
		stagger = min(stagger, elapses[i].Sub(elapses[i-1])/4)
	}
	return stagger
}
