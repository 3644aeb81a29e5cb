// Package install finds the etcd that something else installed on this host.
package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"etcdops/internal/etcdconf"
	"etcdops/internal/paths"
	"etcdops/internal/textfile"
)

// Kind names what installed etcd.
type Kind string

// The installations that are recognised.
const (
	Kubespray  Kind = "kubespray"
	Kubeadm    Kind = "kubeadm"
	K3s        Kind = "k3s"
	RKE2       Kind = "rke2"
	MicroShift Kind = "microshift"
	Debian     Kind = "debian"
	// Systemd is any other unit that runs etcd.
	Systemd Kind = "systemd"
)

// OnHost turns a path as the host's own files write it into one that this process can open.
func OnHost(path string) string {
	if path == "" {
		return ""
	}
	return filepath.Join(os.Getenv(paths.RootEnv), path)
}

func isOnHost(path string) bool {
	_, err := os.Stat(OnHost(path))
	return err == nil
}

// Installation is one etcd on this host.
type Installation struct {
	Kind Kind
	// Evidence is the file by which it was recognised.
	Evidence string
	// Unit is the systemd unit that runs it, or the product that holds it. A static pod has none.
	Unit string
	// Config is the file that holds Settings, in Format. A product that keeps them to itself has none.
	Config   string
	Format   etcdconf.Format
	Settings etcdconf.Settings

	// These are known only from systemd. Flags are the settings on the unit's command line, which outrank the file's.
	Flags                     etcdconf.Settings
	Program, User, WorkingDir string

	// client is the certificate that the installer made for administration, if it has a fixed place.
	client Client
}

// IsProduct reports whether etcd is part of a product, which fixes its settings and manages its members.
func (k Kind) IsProduct() bool { return k == K3s || k == RKE2 || k == MicroShift }

func rancher(kind Kind, unit string) Installation {
	server := "/var/lib/rancher/" + string(kind) + "/server"
	return Installation{
		Kind: kind, Evidence: server + "/tls/etcd/server-ca.crt", Unit: unit,
		Settings: etcdconf.Settings{"data-dir": server + "/db/etcd", "listen-client-urls": "https://127.0.0.1:2379"},
		Config:   server + "/db/etcd/config", Format: etcdconf.YAML{},
		client: Client{CACert: server + "/tls/etcd/server-ca.crt", Cert: server + "/tls/etcd/server-client.crt", Key: server + "/tls/etcd/server-client.key"},
	}
}

func microShift() Installation {
	const signer = "/var/lib/microshift/certs/etcd-signer"
	return Installation{
		Kind: MicroShift, Evidence: signer + "/ca.crt", Unit: "microshift.service",
		Settings: etcdconf.Settings{"data-dir": "/var/lib/microshift/etcd", "listen-client-urls": "https://localhost:2379"},
		client:   Client{CACert: signer + "/ca.crt", Cert: signer + "/apiserver-etcd-client/client.crt", Key: signer + "/apiserver-etcd-client/client.key"},
	}
}

func configuredBy(kind Kind, path string, format etcdconf.Format, unit string) Installation {
	return Installation{Kind: kind, Evidence: path, Config: path, Format: format, Unit: unit}
}

// Manifest is where the kubelet looks for a static pod.
func Manifest(pod string) string { return "/etc/kubernetes/manifests/" + pod + ".yaml" }

// ParkedManifest is where a static pod's manifest waits while the pod is stopped. Later releases must look here too.
func ParkedManifest(pod string) string { return "/etc/kubernetes/" + pod + ".yaml.stopped-by-etcdops" }

// Find returns the first installation on this host, or nil.
func Find() (*Installation, error) {
	return first(
		configuredBy(Kubespray, "/etc/etcd.env", etcdconf.Env{}, "etcd.service"),
		configuredBy(Kubeadm, Manifest("etcd"), etcdconf.Pod{}, ""),
		rancher(K3s, "k3s.service"),
		rancher(RKE2, "rke2-server.service"),
		microShift(),
		configuredBy(Kubeadm, ParkedManifest("etcd"), etcdconf.Pod{}, ""),
		configuredBy(Debian, "/etc/default/etcd", etcdconf.Env{}, "etcd.service"),
	)
}

// FindEvents returns this host's member of kubespray's events cluster, or nil.
func FindEvents() (*Installation, error) {
	return first(configuredBy(Kubespray, "/etc/etcd-events.env", etcdconf.Env{}, "etcd-events.service"))
}

func first(candidates ...Installation) (*Installation, error) {
	for _, candidate := range candidates {
		if _, err := os.Stat(OnHost(candidate.Evidence)); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("cannot look for %s's etcd (run as root, or give endpoints): %w", candidate.Kind, err)
		}
		return &candidate, candidate.load()
	}
	return nil, nil
}

// load reads Config, and then the YAML file that it may point to, which etcd takes instead of all else.
func (i *Installation) load() error {
	if i.Config == "" || (i.Config != i.Evidence && !isOnHost(i.Config)) {
		return nil
	}
	text, err := textfile.Read(OnHost(i.Config))
	if err == nil {
		i.Settings, err = i.Format.Settings(string(text))
	}
	if err != nil {
		return fmt.Errorf("cannot read etcd's configuration in %s: %w", i.Config, err)
	}
	if file := i.Settings["config-file"]; file != "" && i.Format != (etcdconf.YAML{}) {
		i.Evidence, i.Config, i.Format = file, file, etcdconf.YAML{}
		return i.load()
	}
	if i.Format == (etcdconf.Env{}) {
		variables, _ := etcdconf.Variables(string(text))
		i.client = ClientFromVariables(func(name string) string { return variables[name] })
	}
	return nil
}
