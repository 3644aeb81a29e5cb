// Package relocate moves a stopped etcd's data directory, and removes one wherever it was moved.
package relocate

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"etcdops/internal/datadir"
	"etcdops/internal/durable"
	"etcdops/internal/textfile"
)

// phase says which copy is the whole one.
type phase string

const (
	// begun: From is whole, unless it has just been renamed. What is in Path's staging folder means nothing.
	begun phase = "begun"
	// copied: From and the copy are both whole, and had Digest. Part of the copy may still be in staging.
	copied phase = "copied"
	// moved: Path is whole. The old copy may still lie in the trash, and the link may be missing.
	moved phase = "moved"
	done  phase = "done"
)

// journal is format 1 of the file beside the source. It stays after the move, with a twin beside
// the destination, so that a cleanup at either end finds the other.
type journal struct {
	Format int `json:"format"`
	// Src is where etcd looks, and From is where the data really was: they differ after an earlier move.
	Src    string `json:"src"`
	From   string `json:"from"`
	Path   string `json:"path"`
	Link   Link   `json:"link"`
	Method string `json:"method"`
	Phase  phase  `json:"phase"`
	Digest string `json:"digest,omitempty"`
	// Formerly are the sources of earlier moves of this data, whose journals a removal clears too.
	Formerly []string `json:"formerly,omitempty"`
}

// Folders inside a data directory while it moves.
const (
	staging = datadir.Prefix + "incoming"
	trash   = datadir.Prefix + "trash"
)

func beside(dir, suffix string) string {
	return filepath.Join(filepath.Dir(dir), "."+filepath.Base(dir)+datadir.Prefix+suffix)
}

func journalPath(dir string) string { return beside(dir, "move") }

// readJournal returns nil if there is none.
func readJournal(dir string) (*journal, error) {
	text, err := textfile.Read(journalPath(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var j journal
	if err == nil {
		err = json.Unmarshal(text, &j)
	}
	if err == nil && (j.Format != 1 || !filepath.IsAbs(j.Src) || !filepath.IsAbs(j.From) || !filepath.IsAbs(j.Path)) {
		err = fmt.Errorf("it is incomplete, or its format %d is from a later release", j.Format)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the record of a move, %s: %w", journalPath(dir), err)
	}
	return &j, nil
}

// checkpoint is where a test kills the process.
var checkpoint = func(string) {}

func (j *journal) enter(next phase) error {
	checkpoint("before " + string(next))
	j.Phase = next
	places := []string{j.Src}
	if next == done {
		places = []string{j.Path, j.Src}
	}
	for _, dir := range places {
		if err := j.write(dir); err != nil {
			return err
		}
	}
	checkpoint(string(next))
	return nil
}

// write puts the journal beside dir. For a nil journal it removes what is there.
func (j *journal) write(dir string) error {
	if j == nil {
		return durable.Remove(journalPath(dir))
	}
	text, _ := json.MarshalIndent(j, "", "  ")
	if err := durable.WriteFile(journalPath(dir), string(text)+"\n", 0o600); err != nil {
		return fmt.Errorf("cannot write the journal: %w", err)
	}
	return nil
}
