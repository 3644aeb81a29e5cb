package timer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"etcdops/internal/hostfile"
	"etcdops/internal/schedule"
	"etcdops/internal/systemd"
	"etcdops/internal/task"
	"etcdops/internal/units"
)

// Report names what is, or was, on the host.
type Report struct {
	Timers    []string `json:"timers" doc:"The timer that is installed, or those that were removed."`
	Calendars []string `json:"calendars" doc:"The schedule, as systemd's OnCalendar values."`
}

// Request is one timer.
type Request struct {
	// Name is what follows "etcdops-" in the units' names.
	Name     string
	Schedule string
	// Stagger is nil for the default.
	Stagger *time.Duration
	BinDir  string
	Manager systemd.Manager
}

// Names and the executable's path go into units as they are, so they are limited to what needs no quoting.
var (
	plainName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,99}$`)
	plainPath = regexp.MustCompile(`^[A-Za-z0-9_./+-]+$`)
)

func (r Request) validate() error {
	if r.Name != "" && !plainName.MatchString(r.Name) {
		return fmt.Errorf("name %q cannot be part of a unit's name: use letters, digits, dots, hyphens and underscores", r.Name)
	}
	if !plainPath.MatchString(r.BinDir) {
		return fmt.Errorf("bin_dir %q has a space or a special character: choose a plain path", r.BinDir)
	}
	return nil
}

func (r Request) plan(ctx context.Context, job Job) (plan, error) {
	p := plan{unit: unitPrefix + r.Name, executable: filepath.Join(r.BinDir, program), job: job}
	var err error
	if p.calendars, err = schedule.Calendars(r.Schedule); err != nil {
		return p, fmt.Errorf("schedule: %w", err)
	}
	if !systemd.IsInCharge() {
		return p, errors.New("a timer needs systemd, which is not running on this host")
	}
	var elapses []time.Time
	for _, calendar := range p.calendars {
		times, err := r.Manager.Elapses(ctx, calendar)
		if err != nil {
			return p, fmt.Errorf("schedule %q is neither five-field cron nor an OnCalendar expression: %w", r.Schedule, err)
		}
		elapses = append(elapses, times...)
	}
	if len(elapses) == 0 {
		return p, fmt.Errorf("schedule %q never comes due", r.Schedule)
	}
	if p.stagger = defaultStagger(elapses); r.Stagger != nil {
		p.stagger = *r.Stagger
	}
	return p, r.validate()
}

// Install puts the timer in place and starts it. Nothing is written until the schedule and the job are known to be good.
func (r Request) Install(ctx context.Context, t *task.Task, job Job) (*Report, error) {
	p, err := r.plan(ctx, job)
	if err != nil {
		return nil, err
	}
	files, err := p.files()
	if err != nil {
		return nil, err
	}
	// The timer runs a copy of this very executable, which holds the job's module too.
	self, err := os.ReadFile("/proc/self/exe")
	if err != nil {
		return nil, err
	}
	for dir, mode := range job.Writable {
		if err := hostfile.EnsureDir(t, dir, mode); err != nil {
			return nil, err
		}
	}
	changed := false
	for _, file := range slices.Insert(files, 0, hostfile.File{Path: p.executable, Content: string(self), Mode: 0o755}) {
		written, err := hostfile.Ensure(t, file)
		if err != nil {
			return nil, err
		}
		changed = changed || written
	}
	name := p.unit + ".timer"
	t.Say("%s %s at %s.", name, t.Tense("runs", "would run"), strings.Join(p.calendars, " and "))
	return &Report{[]string{name}, p.calendars}, r.activate(ctx, t, name, changed)
}

func (r Request) activate(ctx context.Context, t *task.Task, name string, changed bool) error {
	unit, err := r.Manager.Show(ctx, name)
	if err != nil || (!changed && unit.IsRunning() && unit.IsEnabled() && unit.Get("NeedDaemonReload") != "yes") {
		return err
	}
	if t.Changed(); t.Check {
		return nil
	}
	return r.Manager.ControlAll(ctx, []string{"daemon-reload"}, []string{"enable", name}, []string{"restart", name})
}

// Remove takes the named timer away or, with no name, all of ours. Snapshots stay.
func (r Request) Remove(ctx context.Context, t *task.Task) (*Report, error) {
	if err := r.validate(); err != nil {
		return nil, err
	}
	report, installed := &Report{}, installedUnits()
	for _, unit := range installed {
		if r.Name == "" || unit == unitPrefix+r.Name {
			if err := r.remove(ctx, t, unit); err != nil {
				return report, err
			}
			report.Timers = append(report.Timers, unit+".timer")
		}
	}
	t.Say("%s %s.", t.Tense("Removed", "Would remove"), units.Count(len(report.Timers), "timer"))
	if len(report.Timers) < len(installed) || !systemd.IsInCharge() {
		return report, nil
	}
	_, err := hostfile.Remove(t, filepath.Join(r.BinDir, program))
	return report, err
}

// installedUnits goes by the configuration files, which are written first and removed last.
func installedUnits() []string {
	if !systemd.IsInCharge() {
		return nil
	}
	found, _ := filepath.Glob(configPath(unitPrefix + "*"))
	for i, path := range found {
		found[i] = strings.TrimSuffix(filepath.Base(path), ".json")
	}
	return found
}

func (r Request) remove(ctx context.Context, t *task.Task, unit string) error {
	for _, suffix := range []string{".timer", ".service"} {
		if _, err := os.Stat(unitPath(unit, suffix)); err == nil && !t.Check {
			if err := r.Manager.Control(ctx, "disable", "--now", unit+suffix); err != nil {
				return err
			}
			_ = r.Manager.Control(ctx, "reset-failed", unit+suffix) // it fails for a unit that has not failed
		}
	}
	for _, path := range []string{unitPath(unit, ".timer"), unitPath(unit, ".service"), "/var/lib/systemd/timers/stamp-" + unit + ".timer", configPath(unit)} {
		if _, err := hostfile.Remove(t, path); err != nil {
			return err
		}
	}
	if t.Check {
		return nil
	}
	_ = os.Remove(configDir) // only if it is empty
	return r.Manager.Control(ctx, "daemon-reload")
}
