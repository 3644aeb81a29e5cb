package module

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/tidwall/gjson"

	"etcdops/internal/durable"
	"etcdops/internal/option"
)

// Ansible's own async wrapper needs Python and leaves the arguments in a file. So the
// action plugin asks the executable to detach itself, and to keep the file that async_status reads.
const (
	asyncKey    = "_etcdops_async"
	detachedEnv = "ETCDOPS_DETACHED"
)

func (c *call) async(ctx context.Context, job, arguments gjson.Result) int {
	id := job.Get("id").Str
	jobFile, err := option.ExpandPath(filepath.Join(job.Get("dir").Str, id))
	if err != nil {
		return c.printJSON(c.envelope(nil, err), err)
	}
	if os.Getenv(detachedEnv) != "" {
		limit := time.Duration(job.Get("seconds").Int()) * time.Second
		ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the async limit of %s has passed", limit))
		defer cancel()
		envelope, err := c.answer(ctx, arguments)
		return exitStatus(errors.Join(err, writeJob(jobFile, envelope)))
	}
	started := map[string]any{"started": true, "finished": false, "ansible_job_id": id, "results_file": jobFile}
	if err = writeJob(jobFile, started); err == nil {
		err = detach(arguments.Raw)
	}
	if err != nil {
		err = fmt.Errorf("cannot start the async job: %w", err)
		return c.printJSON(c.envelope(nil, err), err)
	}
	started["changed"], started["failed"] = true, false
	return c.printJSON(started, nil)
}

func writeJob(path string, state map[string]any) error {
	content, err := json.Marshal(state)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	return durable.WriteFile(path, string(content), 0o600)
}

func detach(arguments string) error {
	child := exec.Command("/proc/self/exe")
	child.Args = os.Args
	child.Env = append(os.Environ(), detachedEnv+"=1")
	child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	pipe, err := child.StdinPipe()
	if err != nil {
		return err
	}
	if err := child.Start(); err != nil {
		return err
	}
	_, err = io.WriteString(pipe, arguments)
	return errors.Join(err, pipe.Close())
}
