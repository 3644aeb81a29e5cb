// Package metrics keeps a file for node_exporter's textfile collector.
package metrics

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"etcdops/internal/durable"
	"etcdops/internal/textfile"
	"etcdops/internal/wait"
)

// Gauge is a metric's name and meaning.
type Gauge struct{ Name, Help string }

// Labels is a set of labels as the file writes it.
type Labels string

var labelEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// NewLabels takes names and values in turn. Any text is safe as a value.
func NewLabels(pairs ...string) Labels {
	var texts []string
	for pair := range slices.Chunk(pairs, 2) {
		texts = append(texts, pair[0]+`="`+labelEscapes.Replace(strings.ToValidUTF8(pair[1], "?"))+`"`)
	}
	if len(texts) == 0 {
		return ""
	}
	return Labels("{" + strings.Join(texts, ",") + "}")
}

// File is the samples in a metrics file. Several jobs may share one, and each changes only its own.
type File struct {
	help    map[string]string
	samples map[string]map[Labels]float64
}

var (
	helpLine   = regexp.MustCompile(`^# HELP (etcdops_\w+) (.*)$`)
	sampleLine = regexp.MustCompile(`^(etcdops_\w+)(\{.*\})?\s+(\S+)$`)
)

func parse(text string) (*File, error) {
	f := &File{map[string]string{}, map[string]map[Labels]float64{}}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if help := helpLine.FindStringSubmatch(line); help != nil {
			f.help[help[1]] = help[2]
		} else if sample := sampleLine.FindStringSubmatch(line); sample != nil {
			if value, err := strconv.ParseFloat(sample[3], 64); err == nil {
				f.Set(Gauge{sample[1], f.help[sample[1]]}, Labels(sample[2]), value)
			}
		} else if line != "" && !strings.HasPrefix(line, "#") && len(f.help)+len(f.samples) == 0 {
			return nil, errors.New("it holds something else than this project's metrics: name a file of its own")
		}
	}
	return f, nil
}

// Get returns a sample, or 0.
func (f *File) Get(gauge Gauge, labels Labels) float64 { return f.samples[gauge.Name][labels] }

// Set adds or replaces a sample.
func (f *File) Set(gauge Gauge, labels Labels, value float64) {
	if f.samples[gauge.Name] == nil {
		f.samples[gauge.Name] = map[Labels]float64{}
	}
	f.help[gauge.Name], f.samples[gauge.Name][labels] = gauge.Help, value
}

// Keep leaves a sample as it is, and adds it as 0 if it is missing, so that an alert has something to fire on.
func (f *File) Keep(labels Labels, gauges ...Gauge) {
	for _, gauge := range gauges {
		f.Set(gauge, labels, f.Get(gauge, labels))
	}
}

// Drop removes every sample with exactly these labels.
func (f *File) Drop(labels Labels) {
	for _, samples := range f.samples {
		delete(samples, labels)
	}
}

func (f *File) String() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(f.samples)) {
		fmt.Fprintf(&text, "# HELP %s %s\n# TYPE %[1]s gauge\n", name, f.help[name])
		for _, labels := range slices.Sorted(maps.Keys(f.samples[name])) {
			fmt.Fprintf(&text, "%s%s %s\n", name, labels, strconv.FormatFloat(f.samples[name][labels], 'f', -1, 64))
		}
	}
	return text.String()
}

// Flag is a yes or no as a sample.
func Flag(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

// Timestamp is a time as a sample.
func Timestamp(t time.Time) float64 { return float64(t.Unix()) }

const lockLimit = 10 * time.Second

// Update changes the file at path in one step, under a lock on its folder.
func Update(path string, change func(*File)) error {
	if err := update(path, change); err != nil {
		return fmt.Errorf("cannot write metrics_file %s: %w", path, err)
	}
	return nil
}

func update(path string, change func(*File)) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer dir.Close()
	// Without the lock, at worst another job's sample is one run old. That is better than no report.
	_ = wait.Until(context.Background(), lockLimit, func() error {
		if err := syscall.Flock(int(dir.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
			return wait.Again(err)
		}
		return nil
	})
	text, err := textfile.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := parse(string(text))
	if err != nil {
		return err
	}
	change(file)
	return durable.WriteFile(path, file.String(), 0o644)
}
