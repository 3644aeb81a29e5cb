package lab

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
)

// Harm deals with the rest of a connection's answer, from the point where a proxy steps in.
type Harm func(to io.Writer, from io.Reader)

// Cut ends the connection.
func Cut(io.Writer, io.Reader) {}

// Stall keeps the connection open, and passes nothing on.
func Stall(_ io.Writer, from io.Reader) { _, _ = io.Copy(io.Discard, from) }

// Flip changes one bit.
func Flip(to io.Writer, from io.Reader) {
	one := make([]byte, 1)
	_, _ = io.ReadFull(from, one)
	_, _ = to.Write([]byte{one[0] ^ 1})
	_, _ = io.Copy(to, from)
}

// Through returns an endpoint that reaches the member, and does harm once it has sent so many bytes.
func (m *Member) Through(after int64, harm Harm) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(m.cluster.t, err)
	m.cluster.t.Cleanup(func() { _ = listener.Close() })
	relay := func(client net.Conn) {
		defer client.Close()
		server, err := net.Dial("tcp", strings.TrimPrefix(m.ClientURL, "http://"))
		if err != nil {
			return
		}
		defer server.Close()
		go func() {
			_, _ = io.Copy(server, client)
			_ = server.Close()
		}()
		if _, err := io.CopyN(client, server, after); err == nil {
			harm(client, server)
		}
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go relay(client)
		}
	}()
	return "http://" + listener.Addr().String()
}

// Mounts is a private mount namespace, so that a test has small disks and mount points without touching this machine's.
type Mounts struct {
	t      T
	holder *Process
}

// NewMounts needs no root where user namespaces are allowed.
func NewMounts(t T) *Mounts {
	args := []string{"--mount", "sleep", "infinity"}
	if os.Getuid() != 0 {
		args = append([]string{"--map-root-user"}, args...)
	}
	m := &Mounts{t, Start(t, nil, "unshare", args...)}
	Eventually(t, func() error {
		if name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/comm", m.holder.Process.Pid)); string(name) != "sleep\n" {
			return m.holder.explain(fmt.Errorf("no namespace yet"))
		}
		return nil
	})
	return m
}

// Enter makes a command run in the namespace.
func (m *Mounts) Enter(command *exec.Cmd) *exec.Cmd {
	args := []string{"--mount", fmt.Sprint("--target=", m.holder.Process.Pid)}
	if os.Getuid() != 0 {
		args = append(args, "--user", "--preserve-credentials")
	}
	entered := exec.Command("nsenter", append(args, command.Args...)...)
	entered.Stdin, entered.Env = command.Stdin, command.Env
	return entered
}

// Run runs a command in the namespace, and returns what it printed.
func (m *Mounts) Run(program string, args ...string) string {
	m.t.Helper()
	out, err := m.Enter(exec.Command(program, args...)).CombinedOutput()
	if err != nil {
		m.t.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Disk mounts an empty file system of a size such as "8m", and returns its mount point.
func (m *Mounts) Disk(size string) string {
	dir := m.t.TempDir()
	m.Run("mount", "-t", "tmpfs", "-o", "size="+size, "tmpfs", dir)
	return dir
}

// Outside is a path by which the test itself sees into the namespace.
func (m *Mounts) Outside(path string) string {
	return fmt.Sprintf("/proc/%d/root%s", m.holder.Process.Pid, path)
}

// Call is the package's Call, in the namespace.
func (m *Mounts) Call(module string, args Args, env ...string) Result {
	m.t.Helper()
	return Finish(m.t, m.Enter(Command(m.t, module, args, env...)), args)
}
