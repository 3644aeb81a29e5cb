package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/tidwall/gjson"

	"etcdops/tests/lab"
)

// call is one task of an operation.
type call struct {
	host   *host
	module string
	args   lab.Args
	// predicted is the fields of the result, as a gjson path, that check mode must get right beside changed and failed.
	predicted string
}

// controller runs an operation's calls in turn, as Ansible would. A fault can end it.
type controller struct {
	w       *world
	mutex   sync.Mutex
	running *exec.Cmd
	// ended is the signal that ended it, or 0.
	ended syscall.Signal
}

// signal reaches the module that runs, and no further one is started. It reports whether one ran.
func (c *controller) signal(signal syscall.Signal) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.ended = signal; c.running == nil {
		return false
	}
	// nsenter only waits, and its child is the module.
	var module int
	children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", c.running.Process.Pid))
	_, _ = fmt.Sscan(string(children), &module)
	return module != 0 && syscall.Kill(module, signal) == nil
}

// hangLimit is far past every timeout that the calls set.
const hangLimit = 3 * time.Minute

// run returns the module's result, which does not exist if the module or its host was killed.
func (c *controller) run(next call, mode lab.Args) gjson.Result {
	var out, stderr bytes.Buffer
	command := next.host.command(executable, next.module, "-")
	// At this verbosity a result quotes the arguments.
	command.Stdin = bytes.NewReader(next.args.With(mode, lab.Args{"_ansible_diff": true, "_ansible_verbosity": 3}).JSON())
	command.Stdout, command.Stderr = &out, &stderr
	c.mutex.Lock()
	if c.ended != 0 {
		c.mutex.Unlock()
		return gjson.Result{}
	}
	lab.Must(c.w.t, command.Start())
	c.running = command
	c.mutex.Unlock()

	hang := time.AfterFunc(hangLimit, func() { c.w.require(rerunConverges, fmt.Errorf("%s hangs on %s", next.module, next.host)) })
	err := command.Wait()
	hang.Stop()
	c.mutex.Lock()
	c.running = nil
	c.mutex.Unlock()

	result := gjson.ParseBytes(out.Bytes())
	c.w.note("%s %s%s: %s %v %s", next.host, next.module, map[bool]string{true: " (check)"}[mode != nil], result.Get("[changed,failed,msg,warnings]").Raw, cmp.Or[any](err, ""), &stderr)
	c.w.require(secretsStayHidden, findSecret("the result of "+next.module, append(out.Bytes(), stderr.Bytes()...)))
	if bytes.Contains(stderr.Bytes(), []byte("goroutine ")) || strings.Contains(result.Get("msg").Str, "internal error") {
		c.w.require(rerunConverges, fmt.Errorf("%s crashed: %s%s", next.module, &out, &stderr))
	}
	return result
}

func succeeded(result gjson.Result) bool { return result.Get("failed").Type == gjson.False }

// all stops at the first call that fails, and returns that failure.
func (c *controller) all(calls []call, predicting bool) error {
	for _, next := range calls {
		var predicted gjson.Result
		if predicting {
			predicted = c.run(next, lab.Check)
		}
		result := c.run(next, nil)
		if fields := "[changed,failed," + next.predicted + "]"; predicting && predicted.Get(fields).Raw != result.Get(fields).Raw {
			c.w.require(checkPredicts, fmt.Errorf("for %s of %s it said %s, and the run %s", fields, next.module, predicted.Get(fields).Raw, result.Get(fields).Raw))
		}
		if !succeeded(result) {
			return fmt.Errorf("%s failed on %s: %s", next.module, next.host, result.Get("msg").Str)
		}
	}
	return nil
}
