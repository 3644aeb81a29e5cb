package module

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/tidwall/gjson"

	"etcdops/internal/option"
	"etcdops/internal/textfile"
)

// EnvironmentKey is the argument that holds environment variables for the run.
const EnvironmentKey = "_etcdops_environment"

// ansibleMask is what Ansible's own modules show for a secret.
const ansibleMask = "VALUE_SPECIFIED_IN_NO_LOG_PARAMETER"

// fromFile serves Ansible's protocol: JSON arguments in, one JSON object out.
func (c *call) fromFile(ctx context.Context, path string) int {
	arguments, err := c.readArguments(path)
	if err == nil {
		err = c.obeyProtocol(arguments)
	}
	if err != nil {
		return c.printJSON(c.envelope(nil, err), err)
	}
	if job := arguments.Get(asyncKey); job.Exists() {
		return c.async(ctx, job, arguments)
	}
	envelope, err := c.answer(ctx, arguments)
	return c.printJSON(envelope, err)
}

func (c *call) answer(ctx context.Context, arguments gjson.Result) (map[string]any, error) {
	if err := c.options.ReadJSON(arguments); err != nil {
		return c.envelope(nil, err), err
	}
	result, err := c.execute(ctx)
	envelope := c.envelope(result, err)
	if arguments.Get("_ansible_verbosity").Int() >= 3 {
		envelope["invocation"] = map[string]any{"module_args": c.options.Arguments(ansibleMask)}
	}
	return envelope, err
}

func (c *call) readArguments(path string) (gjson.Result, error) {
	var raw []byte
	var err error
	if path == "-" {
		raw, err = textfile.ReadLimited(c.streams.In, "standard input")
	} else {
		raw, err = textfile.ReadRaw(path)
	}
	if err != nil {
		return gjson.Result{}, fmt.Errorf("cannot read the arguments: %w", err)
	}
	raw = textfile.Decode(raw)
	// Only the position is reported: the text around it may be a secret.
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(raw, new(json.RawMessage)), &syntax) {
		line := 1 + bytes.Count(raw[:syntax.Offset], []byte("\n"))
		return gjson.Result{}, fmt.Errorf("the arguments are not valid JSON: the error is in line %d, at byte %d", line, syntax.Offset)
	}
	arguments := gjson.ParseBytes(raw)
	if wrapped := arguments.Get("ANSIBLE_MODULE_ARGS"); wrapped.Exists() {
		arguments = wrapped
	}
	if !arguments.IsObject() {
		return gjson.Result{}, errors.New("the arguments must be one JSON object")
	}
	return arguments, nil
}

func (c *call) obeyProtocol(arguments gjson.Result) (err error) {
	for key, target := range map[string]*bool{"_ansible_check_mode": &c.task.Check, "_ansible_diff": &c.wantsDiff} {
		// Read strictly: a check mode that was misread would be a real run.
		if text := arguments.Get(key).String(); text != "" {
			if *target, err = option.ParseBool(text); err != nil {
				return fmt.Errorf("%s: %w", key, err)
			}
		}
	}
	// The action plugin sends a task's environment here, to keep it off the command line.
	for name, value := range arguments.Get(EnvironmentKey).Map() {
		if err := os.Setenv(name, value.String()); err != nil {
			return fmt.Errorf("cannot set the environment variable %q: %w", name, err)
		}
	}
	return nil
}
