package snapshot

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"etcdops/internal/proptest"
)

func describe(s Snapshot, ok bool) string {
	if !ok {
		return ""
	}
	return fmt.Sprintf("%s|%s|%s|%s", s.Layout, s.Name, s.Node, s.Time.Format(time.RFC3339))
}

func TestLayouts(t *testing.T) {
	r := Recognizer{Zone: time.UTC, Series: "pre-upgrade"}
	for name, want := range map[string]string{
		"etcd-snapshot-ip-10-0-0-1.eu.internal-1700000000": "k3s|etcd-snapshot|ip-10-0-0-1.eu.internal|2023-11-14T22:13:20Z",
		"etcd-snapshot-n-1600000000-1700000000.zip":        "k3s|etcd-snapshot|n-1600000000|2023-11-14T22:13:20Z",
		"on-demand-zulu-1700000000":                        "k3s|on-demand|zulu|2023-11-14T22:13:20Z",
		"pre-upgrade-a-b-1700000000":                       "k3s|pre-upgrade|a-b|2023-11-14T22:13:20Z",
		"etcd-snapshot-20260102-030405.db":                 "cron|etcd-snapshot||2026-01-02T03:04:05Z",
		"snapshot_2026-01-02_030405.db":                    "openshift|||2026-01-02T03:04:05Z",
		"snapshot_2026-01-02_030405__POSSIBLY_DIRTY__.db":  "openshift|||2026-01-02T03:04:05Z",
		"etcd-snapshot-20260102-030405":                    "",
		"etcd-snapshot-20261302-030405.db":                 "",
		"etcd-snapshot-zulu-1700000000.part":               "",
		"etcd-snapshot-zulu-1700000000.zip.bak":            "",
		"etcd-snapshot-my notes-1700000000":                "",
		"etcd-snapshot-1700000000":                         "",
		"etcd-2026-01-02_03:04:05":                         "",
		"etcd-my-notes":                                    "",
	} {
		require.Equal(t, want, describe(r.File(name)), name)
	}
	require.Equal(t, "kubespray|||2026-01-02T03:04:05Z", describe(r.Folder("etcd-2026-01-02_03:04:05")))
	require.Empty(t, describe(r.Folder("etcd-my-notes")))

	tokyo := Recognizer{Zone: time.FixedZone("", 9*3600), Series: "etcd"}
	require.Equal(t, "kubespray|||2026-01-01T18:04:05Z", describe(tokyo.Folder("etcd-2026-01-02_03:04:05")))
	found, _ := tokyo.File("etcd-snapshot-manual-zulu-1700000000")
	require.Equal(t, Scheduled, found.Name, "a shorter series must not capture the scheduled one")
	require.Equal(t, "etcd-snapshot-manual", found.WithK3sNode("zulu").Name)
}

func TestPatterns(t *testing.T) {
	for _, c := range [][3]string{
		{"backup-*-%Y%m%d-%H%M.db.gz", "backup-node1-20260102-0304.db.gz", "2026-01-02T03:04:00Z"},
		{"*%Y%m%d*", "db7_20260102_x", "2026-01-02T00:00:00Z"},
		{"*%Y%m%d*", "db120260102", ""},
		{"*%Y%m%d*", "db_20260102.db.part", ""},
		{"*%Y%m%d*", ".db_20260102.swp", ""},
		{"e.%s", "e.1700000000", "2023-11-14T22:13:20Z"},
		{"e.%s", "eX1700000000", ""},
		{"%FT%T%z", "2026-01-02T03:04:05+0100", "2026-01-02T02:04:05Z"},
		{"100%%F-%d%b%y", "100%F-02Jan26", "2026-01-02T00:00:00Z"},
		{"%F", "2026-02-30", ""},
		{"%F", "etcd-snapshot-zulu-1700000000", ""},
	} {
		pattern, err := ParsePattern(c[0])
		require.NoError(t, err, c)
		found, ok := Recognizer{Pattern: pattern, Zone: time.UTC}.File(c[1])
		require.Equal(t, c[2] != "", ok, c)
		if ok {
			require.Equal(t, c[2], found.Time.Format(time.RFC3339), c)
		}
	}
	for _, text := range []string{"*", "*.db", "%H%M", "a/%F", "%F%", "%F%Q", "%F\xff"} {
		_, err := ParsePattern(text)
		require.Error(t, err, text)
	}
}

func TestAPatternKeepsTheOwner(t *testing.T) {
	pattern, err := ParsePattern("*%Y%m%dT%H%M%S*")
	require.NoError(t, err)
	found, ok := Recognizer{Pattern: pattern, Zone: time.UTC}.File(OwnName{Name: "s", Cluster: "other", Node: "n", Time: time.Now()}.String())
	require.True(t, ok)
	require.Equal(t, "other", found.Cluster)
}

func TestReleasedNamesStillRead(t *testing.T) {
	text, err := os.ReadFile("testdata/own-names-v1.json")
	require.NoError(t, err)
	var fixtures map[string]OwnName
	require.NoError(t, json.Unmarshal(text, &fixtures))
	require.NotEmpty(t, fixtures)
	for name, want := range fixtures {
		got, ok := ParseOwn(name)
		require.True(t, ok, name)
		require.Equal(t, want, got)
	}
}

func TestAnyOwnNameReadsBack(t *testing.T) {
	text := rapid.StringN(1, 12, 20)
	proptest.Check(t, func(t *rapid.T) {
		want := OwnName{
			text.Draw(t, "name"), text.Draw(t, "cluster"), text.Draw(t, "node"), time.UnixMilli(rapid.Int64Range(0, 4e12).Draw(t, "time")).UTC(),
			rapid.Uint32().Draw(t, "nonce"), rapid.Bool().Draw(t, "zstd"), rapid.Bool().Draw(t, "age"),
		}
		require.Regexp(t, `^[A-Za-z0-9=][A-Za-z0-9=._-]+$`, want.String())
		got, ok := ParseOwn(want.String())
		require.True(t, ok)
		require.Equal(t, want, got)
		_, ok = Recognizer{Zone: time.UTC}.File(want.String() + ".partial")
		require.False(t, ok)
	})
}
