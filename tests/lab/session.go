package lab

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"sync"
	"syscall"
)

// Session stands in for a test where there is none, and cleans up on an error and on Ctrl-C too.
type Session struct {
	mutex    sync.Mutex
	cleanups []func()
	root     string
}

// Program runs body as a program's main function, and exits.
func Program(body func(*Session)) {
	s := NewSession()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		<-signals
		s.Exit(130)
	}()
	body(s)
	s.Exit(0)
}

// NewSession starts a session. The caller must end it with Exit.
func NewSession() *Session {
	root, err := os.MkdirTemp("", "etcdops-")
	s := &Session{root: root}
	Must(s, err)
	return s
}

// Exit cleans up and ends the process. It keeps the lock, so nothing new is started meanwhile.
func (s *Session) Exit(status int) {
	s.mutex.Lock()
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	_ = os.RemoveAll(s.root)
	os.Exit(status)
}

// Helper implements T.
func (*Session) Helper() {}

// Cleanup implements T.
func (s *Session) Cleanup(cleanup func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.cleanups = append(s.cleanups, cleanup)
}

// Fatalf implements T.
func (s *Session) Fatalf(format string, args ...any) {
	s.Cleanup(func() { fmt.Fprintf(os.Stderr, format+"\n", args...) })
	s.Exit(1)
}

// TempDir implements T.
func (s *Session) TempDir() string {
	s.mutex.Lock()
	dir, err := os.MkdirTemp(s.root, "")
	s.mutex.Unlock()
	Must(s, err)
	return dir
}

// Run runs a command in a process group of its own, which an early end of the session ends too.
func (s *Session) Run(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return err
	}
	ended := make(chan struct{})
	defer close(ended)
	s.Cleanup(func() {
		select {
		case <-ended:
		default:
			_ = syscall.Kill(-command.Process.Pid, syscall.SIGINT) // Ansible ends its workers on this
			<-ended
		}
	})
	return command.Wait()
}
