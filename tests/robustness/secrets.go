package main

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"filippo.io/age"

	"etcdops/tests/lab"
)

const (
	ageKeyFile = fast + "/age.key"
	plantedKey = "/registry/secrets/planted"
)

var ageKey, _ = age.GenerateX25519Identity() // it fails only if the kernel gives no random bytes

// secret is a text, and the only files that may hold it.
type secret struct {
	name, text string
	home       *regexp.Regexp
}

var secrets = []secret{
	{"the S3 secret key", lab.SecretKey, regexp.MustCompile(`^$`)},
	{"the age key", ageKey.String(), regexp.MustCompile(`/age\.key$`)},
	{"a private key", "BEGIN PRIVATE KEY", regexp.MustCompile(`-key\.pem$`)},
	{"a password in etcd's environment file", "planted-" + rand.Text(), regexp.MustCompile(`/etc/etcd\.env$`)},
	{"a value in etcd", "planted-" + rand.Text(), regexp.MustCompile(`/member/(snap|wal)/|/backups/p1/[^.]`)},
}

func (w *world) plantSecrets() {
	for _, h := range w.hosts {
		w.plant(h.outside(ageKeyFile), []byte(ageKey.String()+"\n"))
		appending := h.command("tee", "--append", "/etc/etcd.env")
		appending.Stdin = strings.NewReader("BACKUP_PASSWORD=" + secrets[3].text + "\n")
		lab.Must(w.t, appending.Run())
	}
	w.put(plantedKey, secrets[4].text)
}

func findSecret(where string, content []byte) error {
	for _, s := range secrets {
		if !s.home.MatchString(where) && bytes.Contains(content, []byte(s.text)) {
			return fmt.Errorf("%s is in %s", s.name, where)
		}
	}
	return nil
}

// searchProcesses sees only this world's, since it has a PID namespace of its own.
func searchProcesses() error {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); !bytes.Contains(line, []byte("versitygw")) { // the server is told its key that way
			if err := findSecret(fmt.Sprintf("the arguments %q", line), line); err != nil {
				return err
			}
		}
	}
	return nil
}

// searchHostsForSecrets reads each journal, and every file that a host has beyond its image.
func (w *world) searchHostsForSecrets() {
	for _, h := range w.hosts {
		w.require(secretsStayHidden, findSecret("the journal of "+h.String(), h.journal()))
		for _, root := range []string{inLab(h.String(), "upper"), h.outside(""), fmt.Sprintf("/proc/%d/root/tmp/", h.pid("init.scope"))} {
			w.require(secretsStayHidden, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
				if err != nil || !entry.Type().IsRegular() || path == h.outside(executable) || strings.Contains(path, "/member/") {
					return nil //nolint:nilerr // a running etcd's files come and go
				}
				content, _ := os.ReadFile(path)
				return findSecret(path, content)
			}))
		}
	}
}
