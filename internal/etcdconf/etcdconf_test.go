package etcdconf

import (
	"testing"

	"github.com/stretchr/testify/require"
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
