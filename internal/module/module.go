// Package module turns a declaration into an executable that Ansible and people can call.
package module

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"etcdops/internal/option"
	"etcdops/internal/task"
)

// Definition is all that there is to know about one module.
type Definition struct {
	Name        string
	Summary     string
	Description []string
	// Examples is a YAML list of tasks.
	Examples string
	// Result is a zero value of what Run returns. Its `json` and `doc` tags document it.
	Result any
	// Declare adds the options to a set, and returns the run that reads them.
	Declare func(*option.Set) Run
}

// Run does a module's work. A result that comes with an error is still reported.
type Run func(context.Context, *task.Task) (result any, err error)

// Tabular is a result that a person reads best as a table.
type Tabular interface {
	// Table returns the rows, headings first.
	Table() [][]string
}

// Streams are a process's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Main runs the module with the process's arguments, and exits. A first argument that names one of others runs that instead.
func Main(definition Definition, others ...Definition) {
	exitIfNamed(others)
	Exit(definition, os.Args[1:])
}

// Exit runs the module with args, and exits.
func Exit(definition Definition, args []string) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// The first signal lets the run clean up and report; a second one kills it.
	context.AfterFunc(ctx, stop)
	os.Exit(Call(ctx, definition, args, Streams{os.Stdin, os.Stdout, os.Stderr}))
}

// Call runs the module and returns its exit status.
func Call(ctx context.Context, definition Definition, args []string, streams Streams) int {
	call := &call{definition: definition, streams: streams}
	call.run = definition.Declare(&call.options)
	if len(args) == 1 && (args[0] == "-" || !strings.HasPrefix(args[0], "-")) {
		return call.fromFile(ctx, args[0])
	}
	return call.fromFlags(ctx, args)
}

type call struct {
	definition Definition
	streams    Streams
	options    option.Set
	run        Run
	task       task.Task
	wantsDiff  bool
}

func (c *call) execute(ctx context.Context) (result any, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			result, err = nil, fmt.Errorf("internal error in %s, please report it: %v", c.definition.Name, fault)
		}
	}()
	result, err = c.run(ctx, &c.task)
	if cause := context.Cause(ctx); err != nil && cause != nil && !errors.Is(err, cause) {
		err = fmt.Errorf("stopped early (%w): %w", cause, err)
	}
	return result, err
}

func exitStatus(err error) int {
	if err != nil {
		return 1
	}
	return 0
}
