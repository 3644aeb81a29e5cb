package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"

	"etcdops/internal/pki"
	"etcdops/tests/lab"
)

// host is a container with systemd, laid out as kubespray does, and with disks that can be filled.
type host struct {
	t      *lab.Session
	number int
	client *clientv3.Client
	// configured is etcd's data-dir, and dataDir is where the data really is.
	configured, dataDir string
}

const (
	fast       = "/mnt/fast"
	executable = fast + "/etcdops"
)

func inLab(parts ...string) string { return filepath.Join(os.Getenv("LAB"), filepath.Join(parts...)) }

func (h *host) String() string    { return fmt.Sprint("node", h.number) }
func (h *host) name() string      { return fmt.Sprint("etcd", h.number) }
func (h *host) address() string   { return fmt.Sprint("10.20.0.", h.number) }
func (h *host) peerURL() string   { return "https://" + h.address() + ":2380" }
func (h *host) clientURL() string { return "https://" + h.address() + ":2379" }

// outside is the controller's path for one below /mnt/fast.
func (h *host) outside(path string) string {
	return inLab(h.String(), "fast", strings.TrimPrefix(path, fast))
}

func (h *host) cgroup(file string) string {
	return filepath.Join(os.Getenv("LAB_CGROUP"), h.String(), file)
}

// pid is the first process in one of the host's control groups, or 0.
func (h *host) pid(group string) (pid int) {
	processes, _ := os.ReadFile(h.cgroup("payload/" + group + "/cgroup.procs"))
	_, _ = fmt.Sscan(string(processes), &pid)
	return pid
}

func (h *host) etcdPID() int { return h.pid("system.slice/etcd.service") }

// signalEtcd reports whether there was one to signal.
func (h *host) signalEtcd(signal syscall.Signal) bool {
	pid := h.etcdPID()
	return pid != 0 && syscall.Kill(pid, signal) == nil
}

// command runs on the host, and fails if that is off.
func (h *host) command(args ...string) *exec.Cmd {
	pid := h.pid("init.scope")
	if pid == 0 {
		return exec.Command("false")
	}
	command := exec.Command("nsenter", append([]string{fmt.Sprint("--target=", pid), "--mount", "--uts", "--ipc", "--net", "--pid", "--root", "--wd"}, args...)...)
	command.Env = []string{"PATH=" + trapDir + ":/usr/sbin:/usr/bin:/sbin:/bin", "HOME=/root", "AWS_ENDPOINT_URL=http://127.0.0.1:1"}
	return command
}

func (h *host) journal(args ...string) []byte {
	out, _ := h.command(append([]string{"journalctl", "--no-pager"}, args...)...).Output()
	return out
}

func (h *host) connect() {
	pair, err := tls.LoadX509KeyPair(inLab(h.String()+".pem"), inLab(h.String()+"-key.pem"))
	lab.Must(h.t, err)
	authorities, err := pki.Authorities("the lab's CA", inLab("ca.pem"))
	lab.Must(h.t, err)
	const retry = 200 * time.Millisecond
	h.client, err = clientv3.New(clientv3.Config{
		Endpoints: []string{h.clientURL()}, Logger: zap.NewNop(), DialKeepAliveTime: 10 * time.Second, DialKeepAliveTimeout: 2 * time.Second,
		TLS:         &tls.Config{RootCAs: authorities, Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12},
		DialOptions: []grpc.DialOption{grpc.WithConnectParams(grpc.ConnectParams{Backoff: backoff.Config{BaseDelay: retry, Multiplier: 1, MaxDelay: retry}, MinConnectTimeout: 2 * time.Second})},
	})
	lab.Must(h.t, err)
}

// ask bounds one request to etcd.
func ask[T any](request func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	return request(ctx)
}

func run(t *lab.Session, program string, args ...any) {
	command := exec.Command(program, strings.Fields(fmt.Sprintln(args...))...)
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, out)
	}
}
