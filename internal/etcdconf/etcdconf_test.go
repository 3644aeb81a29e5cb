package etcdconf

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"etcdops/internal/proptest"
)

func TestAFileAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	want := Settings{"data-dir": "/var/lib/my etcd", "name": "a#1"}
	for format, texts := range map[Format][]string{
		Env{}: {
			"ETCD_DATA_DIR=/var/lib/my etcd\nETCD_NAME=a#1",
			"\ufeffETCD_DATA_DIR=/var/lib/my etcd\r\nETCD_NAME=a#1\r\n",
			"ETCD_DATA_DIR=/var/lib/my etcd\rETCD_NAME=a#1\r",
			"# it's a comment\n; so is this\nexport ETCD_DATA_DIR=\"/var/lib/my etcd\" # moved\n\texport  ETCD_NAME = 'a#1'  \n#ETCD_NAME=b\n",
			"ETCD_NAME=old\nETCD_DATA_DIR=/var/\\\r\nlib/my\\ etcd\nETCD_NAME=a#1\nETCD_WAL_DIR=\nOTHER=\"x\nETCD_NAME=quoted\"\n",
		},
		YAML{}: {"\ufeff# etcd\r\ndata-dir: '/var/lib/my etcd' # moved\r\nname: a#1\r\nwal-dir:\r\n"},
		Pod{}: {
			"spec:\n  containers:\n  - name: sidecar\n  - name: etcd\n    command:\n    - etcd\n    - --data-dir=/var/lib/my etcd\n    - \"--name=a#1\"\n",
			`{"spec": {"containers": [{"command": ["etcd"], "args": ["--data-dir", "/var/lib/my etcd", "-name=a#1"]}]}}`,
		},
	} {
		for _, text := range texts {
			got, err := format.Settings(text)
			require.NoError(t, err, text)
			require.Equal(t, want, got, text)
		}
	}
}

func TestBrokenFilesAreNamedSo(t *testing.T) {
	_, err := Env{}.Settings("A=1\nETCD_NAME=\"open\n")
	require.ErrorContains(t, err, "line 2: the quote in the value of ETCD_NAME")
	_, err = Pod{}.Settings("kind: Pod\n")
	require.ErrorContains(t, err, "no container named etcd")
	_, err = YAML{}.Settings("- a")
	require.ErrorContains(t, err, "not a YAML mapping")
}

func TestAnEditKeepsEveryOtherByte(t *testing.T) {
	const pod = "spec:\n  containers:\n  - command:\n    - etcd # é\n    - --data-dir=%s\n    - --wal-dir=%[1]s/wal\n%[3]s" +
		"    volumeMounts:\n    - {name: data, mountPath: %[1]s}\n  volumes:\n  - name: data\n    hostPath: {path: \"%[2]s\"}\n"
	changes := Settings{"data-dir": "/new", "wal-dir": "/new/wal", "name": "n"}
	for _, c := range []struct {
		format        Format
		before, after string
	}{
		{
			Env{},
			"\ufeffETCD_DATA_DIR=/older\r\nexport ETCD_DATA_DIR='/old' # why\r\n#ETCD_NAME=x\r\nETCD_WAL_DIR=",
			"\ufeffETCD_DATA_DIR=/older\r\nexport ETCD_DATA_DIR='/new' # why\r\n#ETCD_NAME=x\r\nETCD_WAL_DIR=/new/wal\r\nETCD_NAME=n\r\n",
		},
		{YAML{}, "\ufeffdata-dir:   \"/old\"  # why\r\nwal-dir:\r\n", "\ufeffdata-dir:   \"/new\"  # why\r\nwal-dir: /new/wal\r\nname: n\r\n"},
		{Pod{}, fmt.Sprintf(pod, "/old", "/old", ""), fmt.Sprintf(pod, "/new", "/new", "    - --name=n\n")},
		{Pod{}, fmt.Sprintf(pod, "/inside", "/old", ""), fmt.Sprintf(pod, "/inside", "/new", "    - --name=n\n")},
	} {
		after, err := Edit(c.format, c.before, changes)
		require.NoError(t, err, c.before)
		require.Equal(t, c.after, after)
	}
	_, err := Edit(YAML{}, "data-dir: >\n  /old\n", changes)
	require.ErrorContains(t, err, "by hand")
	_, err = Edit(Env{}, "", Settings{"name": "a\nETCD_FORCE_NEW_CLUSTER=true"})
	require.Error(t, err)
}

func TestAnyValueStaysText(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		value := rapid.StringOfN(rapid.RuneFrom([]rune(`a1 #"'\$%:,[]{}é-*&`+"`")), 1, 8, -1).Draw(t, "value")
		for format, text := range map[Format]string{Env{}: "ETCD_NAME=x # c\n", YAML{}: "name: 'x'\n", Pod{}: "spec: {containers: [{command: [etcd, --name=x]}]}"} {
			after, err := Edit(format, text, Settings{"name": value, "token": value})
			require.NoError(t, err, "%T", format)
			got, _ := format.Settings(after)
			require.Equal(t, Settings{"name": value, "token": value}, got)
		}
	})
}
