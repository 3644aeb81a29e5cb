package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"etcdops/internal/etcdconf"
	"etcdops/internal/systemd"
	"etcdops/internal/textfile"
)

// FindAsRun is Find or FindEvents, corrected by what systemd really gives etcd: a unit may name other files, or flags.
func FindAsRun(ctx context.Context, manager systemd.Manager, events bool) (*Installation, error) {
	find, plain := Find, Installation{Kind: Systemd, Unit: "etcd.service"}
	if events {
		find, plain.Unit = FindEvents, "etcd-events.service"
	}
	found, err := find()
	if err != nil || !systemd.IsInCharge() || (found != nil && found.Unit != plain.Unit) {
		return found, err
	}
	unit, err := manager.Show(ctx, plain.Unit)
	if err != nil || !unit.Exists() {
		return found, err
	}
	found = cmp.Or(found, &plain)
	return found, found.readUnit(unit)
}

var (
	commandLine = regexp.MustCompile(`argv\[\]=(.*?) ; ignore_errors`)
	quotedWord  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\S+`)
)

func (i *Installation) readUnit(unit systemd.Unit) error {
	variables := map[string]string{}
	for _, word := range quotedWord.FindAllString(unit.Get("Environment"), -1) {
		name, value, _ := strings.Cut(strings.Trim(word, `"`), "=")
		variables[name] = value
	}
	for _, entry := range unit["EnvironmentFiles"] {
		path, _, _ := strings.Cut(entry, " (ignore_errors")
		text, err := textfile.Read(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		more, parseErr := etcdconf.Variables(string(text))
		if err := cmp.Or(err, parseErr); err != nil {
			return fmt.Errorf("cannot read etcd's configuration in %s: %w", path, err)
		}
		maps.Copy(variables, more)
		i.Config, i.Format = path, etcdconf.Env{} // the last file wins, so it is the one to edit
	}
	if len(unit["EnvironmentFiles"]) > 0 || i.Settings == nil {
		i.Settings = etcdconf.FromVariables(variables)
	}
	if line := commandLine.FindStringSubmatch(unit.Get("ExecStart")); line != nil {
		words := strings.Fields(os.Expand(line[1], func(name string) string { return variables[name] }))
		if len(words) > 0 {
			i.Program, i.Flags = words[0], etcdconf.ParseFlags(words[1:])
		}
	}
	maps.Copy(i.Settings, i.Flags)
	i.User, i.WorkingDir = unit.Get("User"), strings.TrimLeft(unit.Get("WorkingDirectory"), "!-")
	if file := i.Settings["config-file"]; file != "" {
		i.Evidence, i.Config, i.Format, i.Flags = file, file, etcdconf.YAML{}, nil
		return i.load()
	}
	return nil
}

// DataDir is the data directory, as etcd works it out.
func (i *Installation) DataDir() string {
	return i.absolute(cmp.Or(i.Settings["data-dir"], cmp.Or(i.Settings["name"], "default")+".etcd"))
}

// WALDir is the separate WAL directory, or "".
func (i *Installation) WALDir() string {
	if i.Settings["wal-dir"] == "" {
		return ""
	}
	return i.absolute(i.Settings["wal-dir"])
}

func (i *Installation) absolute(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join("/", i.WorkingDir, path)
	}
	return OnHost(path)
}
