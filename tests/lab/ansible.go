package lab

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Ansible runs real Ansible against inventory hosts that are all this machine.
type Ansible struct {
	t T
	// Tool is the entry of tools/fetch.sh that has it.
	Tool      string
	Dir, Home string
	Env       []string
}

// NewAnsible works in an empty folder, with no configuration but Env.
func NewAnsible(t T, tool string) *Ansible {
	dir, home := t.TempDir(), t.TempDir()
	return &Ansible{t: t, Tool: tool, Dir: dir, Home: home, Env: Env(t, "HOME="+home,
		"ANSIBLE_INVENTORY="+filepath.Join(dir, "inventory.json"), "ANSIBLE_RETRY_FILES_ENABLED=0",
		"ANSIBLE_REMOTE_TMP="+filepath.Join(dir, "tmp"), "ANSIBLE_ASYNC_DIR="+filepath.Join(home, "async"), "ANSIBLE_SSH_CONTROL_PATH_DIR="+dir,
	)}
}

// FromCheckout puts the plain library/ and roles/ on Ansible's paths.
func (a *Ansible) FromCheckout() *Ansible {
	a.Env = append(a.Env, "ANSIBLE_LIBRARY="+filepath.Join(Root(), "library"), "ANSIBLE_ROLES_PATH="+filepath.Join(Root(), "roles"))
	return a
}

// Playbook is the path of a shipped playbook.
func Playbook(name string) string { return filepath.Join(Root(), "playbooks", name+".yml") }

// Write puts a file in Ansible's folder, and returns its path.
func (a *Ansible) Write(name string, content []byte) string {
	path := filepath.Join(a.Dir, name)
	Must(a.t, os.WriteFile(path, content, 0o600))
	return path
}

// Unreachable is the variables of a host that is dead: nothing listens where its SSH should.
var Unreachable = Args{"ansible_connection": "ssh", "ansible_host": "127.0.0.1", "ansible_port": 1}

// Inventory describes the cluster as kubespray would. An entry of hosts replaces that host's variables.
// It never becomes root, and never stops a service, since the hosts are this machine.
func (a *Ansible) Inventory(e *Etcd, vars Args, hosts map[string]Args) {
	group := Args{}
	for _, m := range e.Members {
		if group[m.Name] = (Args{"ip": m.Host, "etcd_client_url": m.ClientURL}); hosts[m.Name] != nil {
			group[m.Name] = hosts[m.Name]
		}
	}
	all := Args{"ansible_connection": "local", "ansible_become": false, "etcd_member_remove_stop_service": false}
	if e.TLS {
		all["etcd_cert_dir"] = e.PKI.Dir
	}
	a.Write("inventory.json", Args{"etcd": Args{"hosts": group, "vars": all.With(vars)}}.JSON())
}

// Command prepares one of Ansible's programs.
func (a *Ansible) Command(program string, args ...string) *exec.Cmd {
	command := exec.Command(Tool(a.t, a.Tool, program), args...)
	command.Dir, command.Env = a.Dir, a.Env
	return command
}

// Output is all that a program printed.
type Output struct {
	t    T
	Text string
}

// Has requires all of the parts.
func (o Output) Has(parts ...string) Output { o.t.Helper(); return o.require(true, parts) }

// Lacks requires none of the parts.
func (o Output) Lacks(parts ...string) Output { o.t.Helper(); return o.require(false, parts) }

func (o Output) require(present bool, parts []string) Output {
	o.t.Helper()
	for _, part := range parts {
		if strings.Contains(o.Text, part) != present {
			o.t.Fatalf("expected %q to be in the output: %t\n%s", part, present, o.Text)
		}
	}
	return o
}

// Unchanged requires that no task reported a change.
func (o Output) Unchanged() Output { o.t.Helper(); return o.Has("changed=0").Lacks("changed: [") }

func (a *Ansible) run(succeeds bool, program string, args []string) Output {
	a.t.Helper()
	out, err := a.Command(program, args...).CombinedOutput()
	if (err == nil) != succeeds {
		a.t.Fatalf("%s %v ended with %v:\n%s", program, args, err, out)
	}
	return Output{a.t, string(out)}
}

// Run runs a program that must succeed.
func (a *Ansible) Run(program string, args ...string) Output {
	a.t.Helper()
	return a.run(true, program, args)
}

// Play runs a playbook that must succeed.
func (a *Ansible) Play(playbook string, vars Args, flags ...string) Output {
	a.t.Helper()
	return a.run(true, "ansible-playbook", a.PlaybookArgs(playbook, vars, flags))
}

// Fail runs a playbook that must fail.
func (a *Ansible) Fail(playbook string, vars Args, flags ...string) Output {
	a.t.Helper()
	return a.run(false, "ansible-playbook", a.PlaybookArgs(playbook, vars, flags))
}

// PlaybookArgs is ansible-playbook's command line.
func (a *Ansible) PlaybookArgs(playbook string, vars Args, flags []string) []string {
	return append([]string{playbook, "-e", "@" + a.Write("vars.json", vars.JSON())}, flags...)
}

// Answer runs a playbook at a terminal, and types the answer at its prompt.
func (a *Ansible) Answer(playbook string, vars Args, answer string) error {
	inner := a.Command("ansible-playbook", a.PlaybookArgs(playbook, vars, nil)...)
	command := exec.Command("script", "--quiet", "--return", "--command", "'"+strings.Join(inner.Args, "' '")+"'", "/dev/null")
	command.Dir, command.Env = inner.Dir, inner.Env
	keys, err := command.StdinPipe()
	Must(a.t, err)
	screen, err := command.StdoutPipe()
	Must(a.t, err)
	Must(a.t, command.Start())
	ended := make(chan struct{})
	defer close(ended)
	for lines := bufio.NewScanner(screen); lines.Scan(); {
		if strings.Contains(lines.Text(), "Type 'yes'") {
			// Ansible drops what is typed in the moment after its prompt, so the answer is repeated.
			go func() {
				for {
					select {
					case <-ended:
						return
					case <-time.After(500 * time.Millisecond):
						_, _ = keys.Write([]byte(answer + "\r"))
					}
				}
			}()
		}
	}
	return command.Wait()
}
