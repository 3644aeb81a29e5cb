package service

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"etcdops/internal/install"
)

var (
	fatalLine   = regexp.MustCompile(`"level":"(fatal|panic)"|^panic: |^flag provided|^invalid value|Failed at step|Assertion failed|Dependency failed`)
	warningLine = regexp.MustCompile(`"level":"(warn|error)"`)
	logNoise    = regexp.MustCompile(`"(level|ts|caller|logger|stacktrace)":"(?:[^"\\]|\\.)*",?`)
)

// Complaint is the most telling line in etcd's log since a time: the last fatal one, else the last warning.
func (e *Etcd) Complaint(ctx context.Context, since time.Time) string {
	log, where := e.podLog(since), "/var/log/pods"
	if e.Unit != "" {
		where = "journalctl -u " + e.Unit
		log, _ = e.Manager.Run(ctx, "journalctl", "--unit", e.Unit, "--since", fmt.Sprint("@", since.Unix()), "--output=cat", "--lines=2000")
	}
	lines := strings.Split(log, "\n")
	slices.Reverse(lines)
	for _, telling := range []*regexp.Regexp{fatalLine, warningLine} {
		if at := slices.IndexFunc(lines, telling.MatchString); at >= 0 {
			return fmt.Sprintf("Its log (%s) says: %.700s", where, logNoise.ReplaceAllString(lines[at], ""))
		}
	}
	return "Its log (" + where + ") shows no error"
}

func (*Etcd) podLog(since time.Time) string {
	const tail = 256 << 10
	var log strings.Builder
	files, _ := filepath.Glob(install.OnHost("/var/log/pods/kube-system_etcd*/etcd/*.log"))
	for _, path := range files {
		file, err := os.Open(path)
		if err != nil {
			continue
		}
		if info, err := file.Stat(); err == nil && info.ModTime().After(since) {
			_, _ = io.Copy(&log, io.NewSectionReader(file, max(0, info.Size()-tail), tail))
		}
		_ = file.Close()
	}
	return log.String()
}

// crashLimit is how many restarts show that waiting longer is of no use.
const crashLimit = 2

// CheckUp fails if a unit that was just started has given up or keeps restarting. Of a pod that is never known.
func (e *Etcd) CheckUp(ctx context.Context) error {
	if e.Unit == "" {
		return nil
	}
	unit, err := e.Manager.Show(ctx, e.Unit)
	if restarts, _ := strconv.Atoi(unit.Get("NRestarts")); err == nil && (restarts >= crashLimit || (!unit.IsRunning() && unit.Get("Job") == "")) {
		return fmt.Errorf("%s does not stay up", e)
	}
	return nil
}
