package lab

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Snapshot returns a real snapshot of a member.
func Snapshot(t T, m *Member) []byte {
	stream, err := m.Client.SnapshotWithVersion(m.cluster.Ctx())
	Must(t, err)
	defer stream.Snapshot.Close()
	content, err := io.ReadAll(stream.Snapshot)
	Must(t, err)
	return content
}

// WriteFile writes a file below dir, with the folders on the way, and returns its path.
func WriteFile(t T, dir, name string, content []byte) string {
	path := filepath.Join(dir, name)
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(t, os.WriteFile(path, content, 0o600))
	return path
}

// ReadFile returns a file's content.
func ReadFile(t T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	Must(t, err)
	return content
}

// Files lists all below dir that is not a folder, in order.
func Files(t T, dir string) []string {
	files := []string{}
	Must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	}))
	return files
}

// Zip packs content as k3s does.
func Zip(t T, name string, content []byte) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	entry, err := archive.Create(name)
	Must(t, err)
	_, err = entry.Write(content)
	Must(t, errors.Join(err, archive.Close()))
	return packed.Bytes()
}
