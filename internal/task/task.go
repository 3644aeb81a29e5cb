// Package task is what an operation knows of its caller: whether it may write, and where to report.
package task

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"etcdops/internal/secret"
)

// Task collects one run's report. It is safe for concurrent use, and what it holds is reported on failure too.
type Task struct {
	// Check means: predict the changes and the refusals, and write nothing.
	Check bool
	// Terminal receives progress, if a person is watching.
	Terminal io.Writer

	mutex  sync.Mutex
	report Report
}

// Report is the part of a result that every module has.
type Report struct {
	Changed  bool
	Message  string
	Warnings []string
	Diffs    []Diff
}

// Diff is one before-and-after pair, in the shape that Ansible prints.
type Diff struct {
	BeforeHeader string `json:"before_header"`
	AfterHeader  string `json:"after_header"`
	Before       string `json:"before"`
	After        string `json:"after"`
}

func (t *Task) update(change func(*Report)) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	change(&t.report)
}

// Changed records that something changed or, in check mode, would.
func (t *Task) Changed() { t.update(func(r *Report) { r.Changed = true }) }

// Say sets the sentence that sums up a successful run.
func (t *Task) Say(format string, args ...any) {
	t.update(func(r *Report) { r.Message = secret.Scrub(fmt.Sprintf(format, args...)) })
}

// Tense picks the verb for a summary: did in a real run, would in check mode.
func (t *Task) Tense(did, would string) string {
	if t.Check {
		return would
	}
	return did
}

// Warn adds a warning, once however often it is raised.
func (t *Task) Warn(format string, args ...any) {
	warning := secret.Scrub(fmt.Sprintf(format, args...))
	t.update(func(r *Report) {
		if !slices.Contains(r.Warnings, warning) {
			r.Warnings = append(r.Warnings, warning)
		}
	})
}

// Diff records how the thing named by title differs afterwards.
func (t *Task) Diff(title, before, after string) {
	if before != after {
		t.update(func(r *Report) { r.Diffs = append(r.Diffs, Diff{title, title, before, after}) })
	}
}

// Progress tells a person at a terminal what is being waited for.
func (t *Task) Progress(format string, args ...any) {
	if t.Terminal != nil {
		fmt.Fprintln(t.Terminal, secret.Scrub(fmt.Sprintf(format, args...)))
	}
}

// Report returns what has been recorded.
func (t *Task) Report() Report {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.report
}
