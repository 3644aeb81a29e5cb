package restore

import (
	"encoding/json"
	"path/filepath"
	"reflect"

	"etcdops/internal/datadir"
	"etcdops/internal/durable"
	"etcdops/internal/textfile"
)

// marker is format 1 of a data directory's memory of its restore. It lies in member, so it comes and goes with the data.
type marker struct {
	Format int `json:"format"`
	Identity
	Src      string `json:"src"`
	SHA256   string `json:"sha256"`
	Revision int64  `json:"revision"`
}

func markerPath(dir string) string { return filepath.Join(dir, datadir.Member, "etcdops-restore.json") }

// readMarker returns nil if the directory does not remember a restore.
func readMarker(dir string) *marker {
	var m marker
	if text, err := textfile.Read(markerPath(dir)); err != nil || json.Unmarshal(text, &m) != nil || m.SHA256 == "" {
		return nil
	}
	return &m
}

func (m *marker) isFor(id Identity) bool { return m != nil && reflect.DeepEqual(m.Identity, id) }

func (m *marker) write(dir string) error {
	text, _ := json.MarshalIndent(m, "", "  ")
	return durable.WriteFile(markerPath(dir), string(text)+"\n", 0o600)
}
