package etcdconf

import (
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// fuzzFormat requires that an edit is refused, or changes just that setting and is then at rest.
func fuzzFormat(f *testing.F, format Format, texts ...string) {
	for _, text := range texts {
		f.Add(text, "/mnt/my \"disk\"", true)
		f.Add(text, "a,b", false)
	}
	f.Fuzz(func(t *testing.T, text, value string, isDataDir bool) {
		changes := Settings{map[bool]string{true: "data-dir", false: "name"}[isDataDir]: value}
		wanted, unreadable := format.Settings(text)
		after, err := Edit(format, text, changes)
		if err != nil {
			require.Empty(t, after)
			return
		}
		require.NoError(t, unreadable)
		maps.Copy(wanted, changes)
		got, err := format.Settings(after)
		require.NoError(t, err)
		require.Equal(t, wanted, got)
		again, err := Edit(format, after, changes)
		require.NoError(t, err)
		require.Equal(t, after, again)
		if format == (Env{}) { // the lines that are not etcd's matter too
			before, _ := Variables(text)
			now, _ := Variables(after)
			isEtcds := func(name, _ string) bool { return strings.HasPrefix(name, "ETCD_") }
			maps.DeleteFunc(before, isEtcds)
			maps.DeleteFunc(now, isEtcds)
			require.Equal(t, before, now)
		}
	})
}

func FuzzEnv(f *testing.F) {
	fuzzFormat(f, Env{}, "\ufeffexport ETCD_DATA_DIR='/old' # why\r\nETCD_NAME=a\\\nb\nOTHER=\"x\ny\"", "; note\nETCD_NAME =\nETCDCTL_KEY=k")
}

func FuzzYAML(f *testing.F) {
	fuzzFormat(f, YAML{}, "\ufeffname: &n 'é'  # why\r\ndata-dir: *n\r\nclient-transport-security: {cert-file: \"c\"}\r\n", "{name: a, data-dir: [b]}", "name:\ndata-dir: >\n  x")
}

func FuzzPod(f *testing.F) {
	fuzzFormat(f, Pod{},
		"spec:\n  containers:\n  - command:\n    - etcd\n    - --data-dir=/d\n    volumeMounts:\n    - {name: v, mountPath: /d}\n  volumes:\n  - name: v\n    hostPath: {path: \"/d\"}\n",
		`{"spec": {"containers": [{"name": "etcd", "args": ["--name", "a", "-data-dir=/d"]}]}}`)
}
