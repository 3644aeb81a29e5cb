package all

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"etcdops/internal/option"
)

// declared returns a module's options. Nothing here runs a module, since a fuzzed path or endpoint could be any.
func declared(which uint8) *option.Set {
	var set option.Set
	Modules[int(which)%len(Modules)].Declare(&set)
	return &set
}

func FuzzArguments(f *testing.F) {
	for which := range Modules {
		for _, text := range []string{
			`{"timeout": "1h30m", "dir": "~/a", "retention": {"last": 2, "within": "2w"}, "mode": 384, "verify": "yes"}`,
			`{"state": "absent", "host": ["a", 7], "id": 1e3, "port": "2380", "inventory": {"a": "b,c"}, "options": "{\"force\": 1}"}`,
			`{"src": "latest", "max_size": "1.5 GiB", "pattern": "%F*", "time_zone": "UTC", "targets": "a", "surveys": [{"host": "a"}]}`,
		} {
			f.Add(uint8(which), text)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		set := declared(which)
		if !json.Valid([]byte(text)) || !gjson.Parse(text).IsObject() || set.ReadJSON(gjson.Parse(text)) != nil {
			return
		}
		// A timer stores the arguments so, and its job must read the same.
		stored, err := json.Marshal(set.Arguments(""))
		require.NoError(t, err)
		again := declared(which)
		require.NoError(t, again.ReadJSON(gjson.ParseBytes(stored)))
		twice, err := json.Marshal(again.Arguments(""))
		require.NoError(t, err)
		require.JSONEq(t, string(stored), string(twice))
	})
}

func FuzzFlags(f *testing.F) {
	for which := range Modules {
		f.Add(uint8(which), "--timeout 3 --dir=a --retention last=2,daily=1 --verify")
		f.Add(uint8(which), "--state absent --host a --host b --force=no --")
	}
	f.Fuzz(func(t *testing.T, which uint8, line string) {
		set := declared(which)
		flags := set.Flags("fuzz")
		if flags.Parse(strings.Split(line, " ")) != nil || flags.Resolve() != nil || !utf8.ValidString(line) {
			return
		}
		asJSON, err := json.Marshal(set.Arguments(""))
		require.NoError(t, err)
		require.NoError(t, declared(which).ReadJSON(gjson.ParseBytes(asJSON)), "flags and JSON are the same options")
	})
}
