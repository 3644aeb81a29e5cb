package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"etcdops/tests/lab"
)

const noFault = "none"

// scene is what a fault acts on.
type scene struct {
	*world
	operation  operation
	controller *controller
	victim     *host
	when       float64
}

// fault harms a scene, and returns its cure. That reports whether the harm took effect.
type fault struct {
	strike func(scene) (cure func() bool)
	// harmsVictim is set if the victim's etcd suffers, and lasts if it stays out until the cure.
	harmsVictim, lasts bool
	// timesItself is set if it is laid before the operation, and reads the scene's when.
	timesItself                        bool
	needsModule, needsS3, needsSystemd bool
}

var faults = map[string]fault{
	"kill-module":       signalModule(syscall.SIGKILL),
	"interrupt-module":  signalModule(syscall.SIGTERM),
	"kill-at-systemctl": {timesItself: true, needsModule: true, needsSystemd: true, strike: killAtSystemctl},
	"kill-member": {harmsVictim: true, strike: func(s scene) func() bool {
		hit := s.victim.signalEtcd(syscall.SIGKILL) // systemd starts it again
		return func() bool { return hit }
	}},
	"hang-member": {harmsVictim: true, lasts: true, strike: func(s scene) func() bool {
		hit := s.victim.signalEtcd(syscall.SIGSTOP)
		return func() bool { s.victim.signalEtcd(syscall.SIGCONT); return hit }
	}},
	"cut-power": {harmsVictim: true, lasts: true, strike: func(s scene) func() bool {
		lab.Must(s.t, os.WriteFile(s.victim.cgroup("cgroup.kill"), []byte("1"), 0))
		run(s.t, "hosts.sh", "poweroff", s.victim.number)
		return func() bool { run(s.t, "hosts.sh", "poweron", s.victim.number); return true }
	}},
	"cut-network": {harmsVictim: true, lasts: true, strike: func(s scene) func() bool {
		run(s.t, "ip", "link set", s.victim, "nomaster")
		return func() bool { run(s.t, "ip", "link set", s.victim, "master lab"); return true }
	}},
	"fill-disk": {strike: fillDisks},
	"s3-slow": harmS3(func(n int64, _ http.ResponseWriter, r *http.Request, _ http.Handler) bool {
		select {
		case <-time.After([]time.Duration{50, 200, 20, 700, 100, 20, 5000}[n%7] * time.Millisecond): // the last is past the timeout
		case <-r.Context().Done():
		}
		return false
	}),
	"s3-failing": harmS3(func(n int64, w http.ResponseWriter, r *http.Request, server http.Handler) bool {
		switch n % 4 {
		case 0:
			return false
		case 1: // the server acts, and its answer is lost
			server.ServeHTTP(httptest.NewRecorder(), r)
		case 2: // its answer breaks off
			whole := httptest.NewRecorder()
			server.ServeHTTP(whole, r)
			maps.Copy(w.Header(), whole.Header())
			w.WriteHeader(whole.Code)
			_, _ = w.Write(whole.Body.Bytes()[:whole.Body.Len()/2])
			_ = http.NewResponseController(w).Flush()
			panic(http.ErrAbortHandler)
		}
		w.WriteHeader(http.StatusServiceUnavailable)
		return true
	}),
	"s3-denying": harmS3(func(_ int64, w http.ResponseWriter, _ *http.Request, _ http.Handler) bool {
		w.WriteHeader(http.StatusForbidden)
		// Some servers quote what they were sent, or what they expected.
		fmt.Fprintf(w, "<Error><Code>AccessDenied</Code><Message>not for %s</Message></Error>", lab.SecretKey)
		return true
	}),
}

func signalModule(signal syscall.Signal) fault {
	return fault{needsModule: true, strike: func(s scene) func() bool {
		hit := s.controller.signal(signal)
		return func() bool { return hit }
	}}
}

// trapDir is on the disk that the hosts share, and first on the modules' PATH.
const trapDir = fast + "/backups/traps"

// killAtSystemctl kills the module as it gives systemd its first order, or with a when of 0.3 its fourth. A timer would rarely hit those gaps.
func killAtSystemctl(s scene) func() bool {
	dir := s.hosts[0].outside(trapDir)
	fuse := lab.WriteFile(s.t, dir, "fuse", fmt.Append(nil, int(s.when*10)))
	lab.Must(s.t, os.Chmod(lab.WriteFile(s.t, dir, "systemctl", []byte(`#!/bin/sh
if [ "$1" = --no-ask-password ]; then
	left=$(cat "${0%/*}/fuse")
	echo $((left - 1)) >"${0%/*}/fuse"
	[ "$left" != 0 ] || { kill -9 $PPID; exit; }
fi
exec /usr/bin/systemctl "$@"
`)), 0o700))
	return func() bool {
		defer os.RemoveAll(dir)
		return bytes.HasPrefix(lab.ReadFile(s.t, fuse), []byte("-"))
	}
}

// fillDisks shrinks them to what they hold and a little more. A disk that etcd is writing to is tried until that works.
func fillDisks(s scene) func() bool {
	slack := pick[int64](s.world, 0, 64<<10, 3<<20, 70<<20)
	resize := func(disk string, size int64) error {
		return unix.Mount("", disk, "", unix.MS_REMOUNT, fmt.Sprint("size=", size))
	}
	if s.operation.diskHost == nil {
		slack = min(slack, 1<<20) // a snapshot would fit
	}
	for _, disk := range s.operation.disks {
		lab.Eventually(s.t, func() error {
			var stat unix.Statfs_t
			lab.Must(s.t, unix.Statfs(disk, &stat))
			return resize(disk, int64(stat.Blocks-stat.Bfree+1)*stat.Bsize+slack)
		})
	}
	return func() bool {
		for _, disk := range s.operation.disks {
			lab.Must(s.t, resize(disk, 2<<30))
		}
		return true
	}
}

// s3Harm gets the count of requests so far, and reports whether it has answered.
type s3Harm func(n int64, w http.ResponseWriter, r *http.Request, server http.Handler) bool

func harmS3(harm s3Harm) fault {
	return fault{needsS3: true, strike: func(s scene) func() bool {
		start := s.random.Int64N(28)
		s.s3.count.Store(start)
		s.s3.harm.Store(&harm)
		return func() bool {
			s.s3.harm.Store(nil)
			s.s3.busy.Lock() // a request that was held back may still be about to act
			defer s.s3.busy.Unlock()
			return s.s3.count.Load() > start
		}
	}}
}

const s3ProxyAddress = "10.20.0.254:7071"

// s3Proxy stands before the real server.
type s3Proxy struct {
	harm  atomic.Pointer[s3Harm]
	count atomic.Int64
	busy  sync.RWMutex
}

func startS3Proxy(t *lab.Session) *s3Proxy {
	listener, err := net.Listen("tcp", s3ProxyAddress)
	lab.Must(t, err)
	p, server := &s3Proxy{}, httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: "10.20.0.254:7070"})
	server.ErrorLog = log.New(io.Discard, "", 0)
	go func() {
		_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if harm := p.harm.Load(); harm != nil {
				p.busy.RLock()
				defer p.busy.RUnlock()
				if (*harm)(p.count.Add(1), w, r, server) {
					return
				}
			}
			server.ServeHTTP(w, r)
		}))
	}()
	return p
}
