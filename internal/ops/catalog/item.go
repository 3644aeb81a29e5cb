package catalog

import (
	"time"

	"etcdops/internal/snapshot"
	"etcdops/internal/store"
)

// Item is an entry of a store as a result shows it.
type Item struct {
	Path   string `json:"path" doc:"The file's or folder's path, or s3://bucket/key."`
	Store  string `json:"store" doc:"local or s3."`
	Reason string `json:"reason,omitempty" doc:"Why it is in this list."`
	*Details
}

// Details are known only of snapshots.
type Details struct {
	Layout  snapshot.Layout `json:"layout" doc:"own, k3s (RKE2's too), kubespray, openshift or cron. This and the fields after it are absent for what is no snapshot."`
	Cluster *string         `json:"cluster" doc:"Its owner. Null if it is unmarked."`
	Name    *string         `json:"name" doc:"Its series. Null in a layout that has none."`
	Node    *string         `json:"node" doc:"The node that took it. Null in a layout that names none."`
	Time    string          `json:"time" doc:"When it was taken, from its name, in RFC 3339 and UTC."`
	Size    int64           `json:"size" doc:"Its size as stored, in bytes."`
	SHA256  string          `json:"sha256,omitempty" doc:"The checksum that ends its stream, where that was verified."`
}

// Describe shows a snapshot in a result.
func Describe(in store.Store, s snapshot.Snapshot, reason string) Item {
	return Item{in.Path(s.Entry), in.Kind(), reason, &Details{
		Layout: s.Layout, Cluster: orNull(s.Cluster), Name: orNull(s.Name), Node: orNull(s.Node),
		Time: s.Time.UTC().Format(time.RFC3339), Size: s.Size, SHA256: s.SHA256,
	}}
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
