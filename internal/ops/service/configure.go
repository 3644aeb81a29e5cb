package service

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"etcdops/internal/durable"
	"etcdops/internal/etcdconf"
	"etcdops/internal/install"
	"etcdops/internal/paths"
	"etcdops/internal/task"
	"etcdops/internal/textfile"
	"etcdops/internal/treecopy"
)

// Edit is a change to etcd's configuration that is known to be possible.
type Edit struct {
	etcd          *Etcd
	changes       etcdconf.Settings
	before, after string
}

// configFile follows a manifest to where it is parked, and a link to its file.
func (e *Etcd) configFile() (string, error) {
	path := install.OnHost(e.Config)
	if pod, isPod := e.runner.(podRunner); isPod && e.Format == (etcdconf.Pod{}) {
		if path = pod.live(); !paths.Exists(path) {
			path = pod.parked()
		}
	}
	return filepath.EvalSymlinks(path)
}

// PlanEdit works out the new text, which differs only in the settings that must change.
func (e *Etcd) PlanEdit(settings etcdconf.Settings) (Edit, error) {
	edit := Edit{etcd: e, changes: maps.Clone(settings)}
	maps.DeleteFunc(edit.changes, func(name, value string) bool { return e.Settings[name] == value })
	if len(edit.changes) == 0 {
		return edit, nil
	}
	if e.Kind.IsProduct() {
		return edit, fmt.Errorf("%s fixes etcd's settings itself", e.Kind)
	}
	for name := range edit.changes {
		if e.Flags[name] != "" || e.Config == "" {
			return edit, fmt.Errorf("%s gives etcd its %s on the command line, or has no environment file: move the setting to such a file", e.Unit, name)
		}
	}
	path, err := e.configFile()
	var raw []byte
	if err == nil {
		raw, err = textfile.ReadRaw(path)
	}
	if err == nil && strings.Contains(string(raw), "\x00") {
		err = errors.New("it is not UTF-8")
	}
	if edit.before = string(raw); err == nil {
		edit.after, err = etcdconf.Edit(e.Format, edit.before, edit.changes)
	}
	if err != nil {
		return edit, fmt.Errorf("cannot edit %s: %w", e.Config, err)
	}
	return edit, nil
}

// IsNeeded reports whether the file changes.
func (edit Edit) IsNeeded() bool { return edit.before != edit.after }

// Apply writes the file. The diff shows only the settings, since the rest of the file may hold secrets.
func (edit Edit) Apply(t *task.Task) error {
	if !edit.IsNeeded() {
		return nil
	}
	var before, after strings.Builder
	for _, name := range slices.Sorted(maps.Keys(edit.changes)) {
		fmt.Fprintf(&before, "%s: %s\n", name, edit.etcd.Settings[name])
		fmt.Fprintf(&after, "%s: %s\n", name, edit.changes[name])
	}
	if !t.Check {
		if err := edit.write(edit.after); err != nil {
			return err
		}
		edit.swapSettings()
	}
	t.Changed()
	t.Diff(edit.etcd.Config, before.String(), after.String())
	return nil
}

// Undo puts back the file that Apply replaced, byte for byte.
func (edit Edit) Undo() error {
	if !edit.IsNeeded() {
		return nil
	}
	edit.swapSettings()
	return edit.write(edit.before)
}

func (edit Edit) swapSettings() {
	for name, value := range edit.changes {
		edit.changes[name], edit.etcd.Settings[name] = edit.etcd.Settings[name], value
	}
}

func (edit Edit) write(text string) error {
	path, err := edit.etcd.configFile()
	if err != nil {
		return err
	}
	return durable.Replace(path, strings.NewReader(text), func(file *os.File) error { return treecopy.Ownership(path, file.Name()) })
}
