// Package cluster talks to a running etcd cluster, through one client for each member.
package cluster

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"etcdops/internal/install"
	"etcdops/internal/member"
	"etcdops/internal/option"
	"etcdops/internal/pki"
	"etcdops/internal/secret"
)

// Options say how to reach a cluster.
type Options struct {
	install.Client
	Username  string
	Password  secret.Secret
	Timeout   time.Duration
	ClusterID member.ID
	// ReadBuffer is for a caller that streams a snapshot. A large one slows a short run down.
	ReadBuffer int
}

// Declare adds the connection's options.
func (o *Options) Declare(s *option.Set, defaultTimeout string) {
	s.List(&o.Endpoints, "endpoints", "Client URLs of the cluster; one live voter among them is enough. Without it the connection comes from the ETCDCTL_* variables, then from the installation on the host, then http://127.0.0.1:2379.")
	s.Path(&o.CACert, "ca_cert", "The CA bundle that signed the members' certificates.")
	s.Path(&o.Cert, "client_cert", "The client certificate.")
	s.Path(&o.Key, "client_key", "The client certificate's key.")
	s.String(&o.Username, "username", "The etcd user to log in as.")
	s.Secret(&o.Password, "password", "That user's password.")
	s.Parsed(option.Into(&o.ClusterID, member.ParseID), "cluster_id", "Refuse to act on any other cluster than the one with this ID.").NeverEmpty()
	s.PositiveDuration(&o.Timeout, "timeout", "The longest that any one wait may take.").Default(defaultTimeout)
}

// Connection tells in a result how the cluster was reached.
type Connection struct {
	Source    string   `json:"source" doc:"Where the endpoints came from: options, environment, default, or the installation (kubespray, kubeadm, k3s, rke2, microshift, debian)."`
	File      string   `json:"file,omitempty" doc:"The file by which the installation was recognised."`
	Endpoints []string `json:"endpoints" doc:"The endpoints that were tried."`
}

// resolve fills in what the caller left out. Credentials that were not given travel only
// to endpoints from the same source or a later one, never to endpoints that the user named.
func (o Options) resolve() (Options, Connection, error) {
	connection := Connection{Source: "options"}
	if o.Username != "" && !o.Password.IsSet() {
		o.Password = secret.New(os.Getenv("ETCDCTL_PASSWORD"))
	}
	if len(o.Endpoints) == 0 {
		connection.Source = "environment"
		o.Client = o.Or(install.ClientFromVariables(os.Getenv))
		if o.Username == "" {
			name, password, _ := strings.Cut(os.Getenv("ETCDCTL_USER"), ":")
			if o.Username = name; name != "" && !o.Password.IsSet() {
				o.Password = secret.New(cmp.Or(os.Getenv("ETCDCTL_PASSWORD"), password))
			}
		}
	}
	if len(o.Endpoints) == 0 {
		found, err := install.Find()
		if err != nil {
			return o, connection, err
		}
		connection.Source = "default"
		if found != nil {
			connection.Source, connection.File = string(found.Kind), found.Evidence
			o.Client = o.Or(found.Client())
		}
		o.Client = o.Or(install.Client{Endpoints: []string{"127.0.0.1:2379"}})
	}
	if (o.Username != "") != o.Password.IsSet() {
		return o, connection, errors.New("username and password go together: give both (the password also as ETCDOPS_PASSWORD), or neither")
	}
	for _, text := range o.Endpoints {
		endpoint, err := o.parseEndpoint(text)
		if err != nil {
			return o, connection, fmt.Errorf("endpoints (from %s): %w", connection.Source, err)
		}
		if !slices.Contains(connection.Endpoints, endpoint) {
			connection.Endpoints = append(connection.Endpoints, endpoint)
		}
	}
	o.Endpoints = connection.Endpoints
	return o, connection, nil
}

// parseEndpoint also takes host:port and a bare host, which mean https when there is a certificate.
func (o Options) parseEndpoint(text string) (string, error) {
	scheme, address, hasScheme := strings.Cut(text, "://")
	if !hasScheme {
		scheme, address = "http", text
		if o.CACert != "" || o.Cert != "" {
			scheme = "https"
		}
	}
	if host, err := member.ParseHost(strings.TrimSuffix(address, "/")); err == nil {
		address = member.URL{Host: host, Port: 2379}.Address()
	}
	endpoint, err := member.ParseURL(scheme + "://" + address)
	return endpoint.String(), err
}

// tlsConfig returns nil when no endpoint uses TLS, so that certificates which are not needed need not exist.
func (o Options) tlsConfig() (config *tls.Config, err error) {
	if !slices.ContainsFunc(o.Endpoints, usesTLS) {
		return nil, nil
	}
	config = &tls.Config{MinVersion: tls.VersionTLS12}
	if o.CACert != "" {
		if config.RootCAs, err = pki.Authorities("ca_cert", o.CACert); err != nil {
			return nil, err
		}
	}
	if (o.Cert == "") != (o.Key == "") {
		return nil, errors.New("client_cert and client_key go together: give both, or neither")
	}
	if o.Cert != "" {
		pair, err := pki.KeyPair("client_cert", o.Cert, "client_key", o.Key)
		if err != nil {
			return nil, err
		}
		// Sent even if the server names other CAs, so that its refusal says "unknown authority".
		config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &pair, nil }
	}
	return config, nil
}

func usesTLS(endpoint string) bool { return strings.HasPrefix(endpoint, "https://") }
