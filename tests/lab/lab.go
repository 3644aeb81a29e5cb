// Package lab starts real etcd and S3 servers on loopback, for the tests, the benchmarks and the demo.
package lab

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"etcdops/internal/wait"
)

// T is the part of testing.TB that the lab needs, so that the demo can stand in for a test.
type T interface {
	Helper()
	Cleanup(func())
	Fatalf(format string, args ...any)
	TempDir() string
}

// Must ends the test on an error.
func Must(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Root is the checkout, which holds the working directory.
func Root() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "galaxy.yml")); err == nil {
			break
		}
	}
	return dir
}

// Cache is where tools/fetch.sh puts the tools.
func Cache() string {
	user, _ := os.UserCacheDir()
	return cmp.Or(os.Getenv("ETCDOPS_CACHE"), filepath.Join(user, "etcdops"))
}

// Tool returns a program's path, in the cache or else on PATH. A missing one is a failure, never a skip.
func Tool(t T, group, program string) string {
	t.Helper()
	path, err := exec.LookPath(filepath.Join(Cache(), group, "bin", program))
	if err != nil && !strings.HasPrefix(group, "etcd") && !strings.HasPrefix(group, "ansible") {
		path, err = exec.LookPath(program)
	}
	if err != nil {
		t.Fatalf("%s is missing: run tools/fetch.sh %s", program, group)
	}
	return path
}

// Env is a clean environment: nothing of this machine's etcd, AWS account or proxy reaches what runs in it.
func Env(t T, extra ...string) []string {
	home := t.TempDir()
	return append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "ETCDOPS_HOST_ROOT=" + home, "LC_ALL=C.UTF-8", "TZ=UTC",
		"AWS_ENDPOINT_URL=http://127.0.0.1:1",
	}, extra...)
}

// Eventually waits for check to pass.
func Eventually(t T, check func() error) {
	t.Helper()
	Must(t, wait.Until(context.Background(), time.Minute, func() error { return wait.Again(check()) }))
}

// Subnet reserves 127.x.y.* for the caller, against other processes too. Its addresses need no set-up on Linux.
func Subnet(t T) string {
	for {
		subnet := fmt.Sprintf("127.%d.%d.", 21+rand.IntN(200), rand.IntN(256))
		if Reserve(t, subnet) {
			return subnet
		}
	}
}

// Reserve claims one subnet, and reports whether it was free.
func Reserve(t T, subnet string) bool {
	claim, err := net.Listen("tcp", subnet+"254:23799")
	if err == nil {
		t.Cleanup(func() { _ = claim.Close() })
	}
	return err == nil
}

// Process is a server that the lab started. It is ended by its ID, and also dies with the test.
type Process struct {
	*exec.Cmd
	Log    string
	exited chan struct{}
}

// Start runs a server until the test ends.
func Start(t T, env []string, program string, args ...string) *Process {
	t.Helper()
	p := &Process{Cmd: exec.Command(program, args...), Log: filepath.Join(t.TempDir(), "log"), exited: make(chan struct{})}
	log, err := os.Create(p.Log)
	Must(t, err)
	defer log.Close()
	p.Stdout, p.Stderr, p.Env = log, log, Env(t, env...)
	p.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	Must(t, p.Start())
	go func() {
		_ = p.Wait()
		close(p.exited)
	}()
	t.Cleanup(p.Kill)
	return p
}

// Kill ends the process at once, as a crash would.
func (p *Process) Kill() {
	_ = p.Process.Kill()
	<-p.exited
}

// Freeze makes the process hang: it still accepts connections, and never answers.
func (p *Process) Freeze() { _ = p.Process.Signal(syscall.SIGSTOP) }

// Thaw undoes Freeze.
func (p *Process) Thaw() { _ = p.Process.Signal(syscall.SIGCONT) }

// explain adds the end of the log to an error.
func (p *Process) explain(err error) error {
	if err == nil {
		return nil
	}
	log, _ := os.ReadFile(p.Log)
	return fmt.Errorf("%w\n%s", err, log[max(0, len(log)-2000):])
}
