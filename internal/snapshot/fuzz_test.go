package snapshot

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func FuzzNames(f *testing.F) {
	for _, name := range []string{
		"etcd-snapshot_20261225T031500.250Z_a=20b_n_0000beef.db.zst.age", "etcd-snapshot-node.1-1700000000.zip", "etcd-2026-01-31_03:00:00",
		"snapshot_2026-01-31_030000__POSSIBLY_DIRTY__.db", "etcd-snapshot-20260131-030000.db", "backup-a-20260131-0300.db.gz",
	} {
		f.Add(name, "backup-*-%Y%m%d-%H%M.db.gz", "etcd")
		f.Add(name, "*%s*", "")
	}
	f.Fuzz(func(t *testing.T, name, patternText, series string) {
		r := Recognizer{Series: series, Zone: time.UTC}
		plain, known := r.File(name)
		if known {
			require.Equal(t, name, plain.Entry)
			require.False(t, IsPartial(name), "a partial file is no snapshot")
			require.Equal(t, plain.Layout == Own, plain.Cluster != "", "only our names carry an owner")
		}
		if known && plain.Layout == OpenShift {
			require.NotEmpty(t, OpenShiftResources(name, func(string) bool { return true }))
		}
		if folder, ok := r.Folder(name); ok {
			require.Equal(t, name, folder.Time.Format("etcd-2006-01-02_15:04:05"))
		}
		if own := (OwnName{Name: name, Cluster: patternText, Node: series, Time: time.Unix(1e9, 0).UTC()}); own.Validate() == nil {
			again, ok := ParseOwn(own.String())
			require.True(t, ok)
			require.Equal(t, own, again)
			require.Regexp(t, `^[A-Za-z0-9=][A-Za-z0-9=._-]*$`, own.String(), "it is a plain file name")
		}
		var err error
		if r.Pattern, err = ParsePattern(patternText); err == nil {
			if matched, ok := r.File(name); ok && known {
				require.Equal(t, plain, matched, "a pattern changes no owner")
			}
		}
	})
}
