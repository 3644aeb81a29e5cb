package lab

import (
	"bytes"
	"encoding/json"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

// Args are a module's arguments, or a playbook's variables.
type Args map[string]any

// With returns a copy with more arguments.
func (a Args) With(more ...Args) Args {
	all := maps.Clone(a)
	for _, args := range more {
		maps.Copy(all, args)
	}
	return all
}

// JSON encodes the arguments.
func (a Args) JSON() []byte {
	encoded, _ := json.Marshal(a)
	return encoded
}

// Check turns on check mode and the diff.
var Check = Args{"_ansible_check_mode": true, "_ansible_diff": true}

// Result is what a module answered.
type Result struct {
	gjson.Result
	t T
}

// Executable is the path of a module that `make build` wrote.
func Executable(module string) string { return filepath.Join(Root(), "library", module) }

// Command prepares a call of a module by Ansible's protocol.
func Command(t T, module string, args Args, env ...string) *exec.Cmd {
	command := exec.Command(Executable(module), "-")
	command.Stdin, command.Env = bytes.NewReader(args.JSON()), Env(t, env...)
	return command
}

// Call runs a module, and holds it to the rules that every module has.
func Call(t T, module string, args Args, env ...string) Result {
	t.Helper()
	return Finish(t, Command(t, module, args, env...), args)
}

// Finish runs a prepared call.
func Finish(t T, command *exec.Cmd, args Args) Result {
	t.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	result := Result{gjson.ParseBytes(out), t}
	switch {
	case !json.Valid(out) || !result.IsObject() || stderr.Len() > 0:
		t.Fatalf("the output is not one JSON object alone (%v):\n%s\n%s", err, out, &stderr)
	case (err != nil) != result.Get("failed").Bool() || result.Msg() == "" || !result.Get("changed").IsBool():
		t.Fatalf("the exit status (%v), failed, changed and msg do not agree: %s", err, out)
	}
	for _, name := range []string{"password", "s3_secret_key", "s3_session_token"} {
		if value, _ := args[name].(string); value != "" && bytes.Contains(out, []byte(value)) {
			t.Fatalf("the result shows %s: %s", name, out)
		}
	}
	return result
}

// Msg is the result's message.
func (r Result) Msg() string { return r.Get("msg").Str }

func (r Result) expect(failed, changed bool) Result {
	r.t.Helper()
	if r.Get("failed").Bool() != failed || r.Get("changed").Bool() != changed {
		r.t.Fatalf("expected failed=%t and changed=%t: %.4000s", failed, changed, r.Raw)
	}
	return r
}

// OK requires success without a change.
func (r Result) OK() Result { r.t.Helper(); return r.expect(false, false) }

// Changed requires success with a change.
func (r Result) Changed() Result { r.t.Helper(); return r.expect(false, true) }

// Refused requires a failure that changed nothing, with a message that has all of the parts.
func (r Result) Refused(parts ...string) Result {
	r.t.Helper()
	return r.expect(true, false).has("msg", parts)
}

// FailedHalfway requires a failure after a change, with a message that has all of the parts.
func (r Result) FailedHalfway(parts ...string) Result {
	r.t.Helper()
	return r.expect(true, true).has("msg", parts)
}

// Warned requires warnings that have all of the parts.
func (r Result) Warned(parts ...string) Result { r.t.Helper(); return r.has("warnings", parts) }

func (r Result) has(field string, parts []string) Result {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(r.Get(field).String(), part) {
			r.t.Fatalf("%s lacks %q: %s", field, part, r.Get(field))
		}
	}
	return r
}

// Strings returns a list in the result, such as "members.#.name".
func (r Result) Strings(path string) []string {
	texts := []string{}
	for _, item := range r.Get(path).Array() {
		texts = append(texts, item.String())
	}
	return texts
}

// Files returns the last parts of the paths in a list of the result.
func (r Result) Files(list string) []string {
	paths := r.Strings(list + ".#.path")
	for i, path := range paths {
		paths[i] = filepath.Base(path)
	}
	return paths
}

// Prefixed turns a module's options into a role's variables.
func (a Args) Prefixed(prefix string) Args {
	variables := Args{}
	for name, value := range a {
		variables[prefix+name] = value
	}
	return variables
}
