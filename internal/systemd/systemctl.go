// Package systemd controls units, and writes text that systemd reads back unchanged.
package systemd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"etcdops/internal/paths"
	"etcdops/internal/units"
)

// Manager is the host's systemd. Timeout bounds each request to it.
type Manager struct{ Timeout time.Duration }

// IsInCharge reports whether systemd runs this host. It is false where the host's files are read below
// another root, since systemctl would then reach the wrong system.
func IsInCharge() bool {
	_, err := os.Stat("/run/systemd/system")
	return err == nil && os.Getenv(paths.RootEnv) == ""
}

// Run runs one of systemd's programs, with no shell, and returns what it printed.
func (m Manager) Run(ctx context.Context, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, m.Timeout)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Stderr, command.Env = &stderr, append(os.Environ(), "LC_ALL=C", "SYSTEMD_PAGER=")
	out, err := command.Output()
	switch line := program + " " + strings.Join(args, " "); {
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", fmt.Errorf("`%s` did not finish within %s (timeout)", line, units.Duration(m.Timeout))
	case err != nil:
		return "", fmt.Errorf("`%s` failed (%w): %s", line, err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

// Control runs systemctl.
func (m Manager) Control(ctx context.Context, args ...string) error {
	_, err := m.Run(ctx, "systemctl", append([]string{"--no-ask-password"}, args...)...)
	return err
}

// ControlAll runs systemctl several times, and stops at the first failure.
func (m Manager) ControlAll(ctx context.Context, commands ...[]string) error {
	for _, args := range commands {
		if err := m.Control(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}

// Unit is a unit's properties. One that systemd prints several times has several values.
type Unit map[string][]string

// Show reads a unit's properties. A unit that does not exist is no error: see Exists.
func (m Manager) Show(ctx context.Context, name string) (Unit, error) {
	out, err := m.Run(ctx, "systemctl", "show", "--", name)
	unit := Unit{}
	for line := range strings.Lines(out) {
		key, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		unit[key] = append(unit[key], value)
	}
	return unit, err
}

// Get returns a property's first value, or "".
func (u Unit) Get(key string) string {
	if len(u[key]) == 0 {
		return ""
	}
	return u[key][0]
}

// Exists reports whether systemd has a file for the unit.
func (u Unit) Exists() bool { return len(u) > 0 && u.Get("LoadState") != "not-found" }

// IsRunning is also true while the unit starts, stops, or waits to be restarted.
func (u Unit) IsRunning() bool {
	state := u.Get("ActiveState")
	return state != "" && state != "inactive" && state != "failed"
}

// IsEnabled reports whether the unit starts at boot.
func (u Unit) IsEnabled() bool { return u.Get("UnitFileState") == "enabled" }
