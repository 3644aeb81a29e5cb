package service

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"etcdops/internal/paths"
	"etcdops/internal/systemd"
	"etcdops/internal/task"
	"etcdops/internal/wait"
)

// APIServer is the instance that names Kubernetes' API server, which a restore must stop too.
const APIServer = "kube-apiserver"

// setAPIServer holds this host's kube-apiserver, or starts it if we hold it. One that somebody else stopped stays so.
func setAPIServer(ctx context.Context, t *task.Task, running bool, timeout time.Duration) (State, error) {
	pod := podRunner{APIServer}
	var r runner = pod
	if !paths.Exists(pod.live()) && !paths.Exists(pod.parked()) {
		r = unitRunner{systemd.Manager{Timeout: timeout}, APIServer + ".service"}
	}
	now, err := become(ctx, t, r, func(s *State) {
		if s.Running || s.Held {
			s.Running, s.Held, s.isStarting = running, !running, false
		}
	})
	if t.Say("%s: %s.", r, now); err != nil || !now.Held || t.Check {
		return now, err
	}
	return now, wait.Until(ctx, timeout, func() error {
		names, _ := filepath.Glob("/proc/[0-9]*/comm")
		for _, path := range names {
			if name, _ := os.ReadFile(path); strings.TrimSpace(string(name)) == APIServer {
				return wait.Again(errors.New(APIServer + " was told to stop, but still runs"))
			}
		}
		return nil
	})
}
