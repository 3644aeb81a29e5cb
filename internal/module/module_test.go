package module

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"etcdops/internal/option"
	"etcdops/internal/secret"
	"etcdops/internal/task"
)

type echo struct {
	Text     string        `json:"text"`
	Count    int64         `json:"count"`
	Switch   bool          `json:"switch"`
	Hosts    []string      `json:"hosts"`
	Wait     time.Duration `json:"wait"`
	Mode     fs.FileMode   `json:"mode"`
	Path     string        `json:"path"`
	Pairs    string        `json:"pairs"`
	Check    bool          `json:"check"`
	Password secret.Secret `json:"password"`
}

var sample = Definition{Name: "sample", Declare: func(s *option.Set) Run {
	var e echo
	s.String(&e.Text, "text", "Some text.").Default("default")
	s.Int(&e.Count, "count", "", 0, 9)
	s.Bool(&e.Switch, "the_switch", "")
	s.List(&e.Hosts, "hosts", "").NeverEmpty()
	s.Duration(&e.Wait, "wait", "")
	s.Mode(&e.Mode, "mode", "")
	s.Path(&e.Path, "path", "")
	s.Pairs(func(text string) error { e.Pairs = text; return nil }, "pairs", "")
	s.Secret(&e.Password, "password", "")
	return func(_ context.Context, t *task.Task) (any, error) {
		e.Check = t.Check
		t.Changed()
		t.Diff("title", "a", "b")
		t.Say("Done with %v.", e.Password.IsSet())
		switch e.Text {
		case "panic":
			panic("a bug")
		case "leak":
			t.Warn("%#v", e)
			return e, errors.New("the server quotes " + e.Password.Reveal())
		}
		return e, nil
	}
}}

func run(stdin string, args ...string) (out string, status int) {
	var all strings.Builder
	status = Call(context.Background(), sample, args, Streams{strings.NewReader(stdin), &all, &all})
	return all.String(), status
}

func TestValuesReadAsInAnsible(t *testing.T) {
	t.Setenv("HOME", "/home/x")
	for _, c := range [][3]string{
		{`{"count": "3"}`, "count", `3`}, {`{"count": 3.0}`, "count", `3`}, {`{"count": ""}`, "count", `0`},
		{`{"the_switch": "yes"}`, "switch", `true`}, {`{"the_switch": "True"}`, "switch", `true`}, {`{"the_switch": 1}`, "switch", `true`},
		{`{"the_switch": "off"}`, "switch", `false`},
		{`{"hosts": "a, b"}`, "hosts", `["a","b"]`}, {`{"hosts": ["a", 7]}`, "hosts", `["a","7"]`}, {`{"hosts": null}`, "hosts", `[]`},
		{`{"mode": 384}`, "mode", `384`}, {`{"mode": "0600"}`, "mode", `384`}, {`{"wait": 2}`, "wait", `2000000000`},
		{`{"path": "~/a/../b"}`, "path", `"/home/x/b"`}, {`{"text": ""}`, "text", `"default"`},
		{`{"text": 18446744073709551607}`, "text", `"18446744073709551607"`},
		{`{"pairs": {"a": 1, "b": null, "c": "2h"}}`, "pairs", `"a=1,c=2h"`}, {`{"pairs": "{\"a\": 1}"}`, "pairs", `"a=1"`},
		{`{"text": "direct", "options": {"text": "bundled", "count": 2}}`, "[text,count]", `["direct",2]`},
		{`{"ANSIBLE_MODULE_ARGS": {"_ansible_check_mode": true, "_ansible_diff": true}}`, "[check,diff.after]", `[true,"b"]`},
		{`{}`, "diff", ``},
		{"\xef\xbb\xbf{\r\n\"count\": 1}\r\n", "count", `1`}, {"\xff\xfe{\x00}\x00", "count", `0`},
	} {
		out, status := run(c[0], "-")
		require.Zero(t, status, out)
		require.Equal(t, c[2], gjson.Get(out, c[1]).Raw, c[0])
	}
}

func TestBadArgumentsGetOneClearMessage(t *testing.T) {
	for arguments, want := range map[string]string{
		"":                                "not valid JSON",
		"{\n\"password\": hunter2}":       "line 2",
		`{} {}`:                           "not valid JSON",
		`[]`:                              "one JSON object",
		`{"cuont": 1}`:                    "nearest known one is count",
		`{"options": {"switch": 1}}`:      "nearest known one is the_switch",
		`{"count": "x"}`:                  `count: "x" is not a whole number`,
		`{"count": 10}`:                   "between 0 and 9",
		`{"count": 1, "count": 2}`:        "twice",
		`{"text": ["a"]}`:                 "text: expected a single value",
		`{"password": ["hunter2"]}`:       "password: expected a single value",
		`{"the_switch": "maybe"}`:         "neither true nor false",
		`{"_ansible_check_mode": "sure"}`: "neither true nor false",
		`{"mode": 600}`:                   "not a file mode",
		`{"hosts": ""}`:                   "hosts is empty",
		`{"hosts": []}`:                   "hosts is empty",
		`{"hosts": ["a", " "]}`:           "hosts is empty",
		strings.Repeat("[", 100_000):      "not valid JSON",
		strings.Repeat(" ", 4<<20) + "{}": "limit of 4.0 MiB",
	} {
		out, status := run(arguments, "-")
		require.Equal(t, 1, status)
		require.Equal(t, "[true,false]", gjson.Get(out, "[failed,changed]").Raw)
		require.Contains(t, gjson.Get(out, "msg").Str, want)
		require.NotContains(t, out, "hunter2")
	}
}

func TestFlagsAreTheSameOptions(t *testing.T) {
	fromFlags, _ := run("", "--json", "--check", "--the-switch", "--hosts", "a,b", "--hosts=c", "--wait=1m", "--pairs", "a=1")
	fromJSON, _ := run(`{"_ansible_check_mode": true, "the_switch": true, "hosts": ["a","b","c"], "wait": 60, "pairs": {"a": 1}}`, "-")
	require.JSONEq(t, fromJSON, fromFlags)

	t.Setenv("ETCDOPS_PASSWORD", "from-the-environment")
	for _, c := range [][]string{
		{"Done with true.\n"},
		{"Some text. Default: default.", "--help"},
		{"sample (etcdops) ", "--version"},
		{"error: unknown flag --pasword: the nearest known one is --password", "--pasword=hunter2"},
		{"two dashes", "-phunter2"},
		{"belongs to no flag", "--the-switch", "hunter2"},
		{"given twice", "--text=a", "--text=b"},
		{`"msg":"unknown flag`, "--nope", "--json"},
		{"hosts is empty", "--hosts="},
	} {
		out, _ := run("", c[1:]...)
		require.Contains(t, out, c[0])
		require.NotContains(t, out, "hunter2")
	}
}

func TestAFailureReportsItsChangeAndNoSecretOrStack(t *testing.T) {
	out, status := run(`{"text": "leak", "password": "hunter2", "_ansible_verbosity": 3}`, "-")
	require.Equal(t, 1, status)
	require.NotContains(t, out, "hunter2")
	require.Equal(t, fmt.Sprintf(`[true,"leak",%q]`, ansibleMask), gjson.Get(out, "[changed,text,invocation.module_args.password]").Raw)

	out, _ = run(`{"text": "panic"}`, "-")
	require.Equal(t, "internal error in sample, please report it: a bug", gjson.Get(out, "msg").Str)
}
