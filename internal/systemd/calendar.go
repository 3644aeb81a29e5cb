package systemd

import (
	"context"
	"regexp"
	"time"
)

var elapse = regexp.MustCompile(`(?m)^\s*(?:Next elapse|Iter\S* #\d+): \w+ (\S+ \d\d:\d\d:\d\d)`)

// Elapses asks systemd for the next times, on the host's clock, that a calendar expression names. It fails on a bad one.
func (m Manager) Elapses(ctx context.Context, calendar string) ([]time.Time, error) {
	out, err := m.Run(ctx, "systemd-analyze", "calendar", "--iterations=100", "--", calendar)
	if err != nil { // before version 242 there is only the next one
		out, err = m.Run(ctx, "systemd-analyze", "calendar", "--", calendar)
	}
	var times []time.Time
	for _, match := range elapse.FindAllStringSubmatch(out, -1) {
		if at, err := time.Parse(time.DateTime, match[1]); err == nil {
			times = append(times, at)
		}
	}
	return times, err
}
