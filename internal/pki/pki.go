// Package pki loads certificates, and says plainly what is wrong with one.
package pki

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"regexp"
	"time"

	"etcdops/internal/textfile"
)

// A pasted certificate is often indented, which Go's reader does not accept.
var indentation = regexp.MustCompile(`(?m)^[ \t]+`)

func readPEM(label, path string) ([]byte, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", label, err)
	}
	return indentation.ReplaceAll(text, nil), nil
}

// Authorities reads a bundle of CA certificates. Errors call it label.
func Authorities(label, path string) (*x509.CertPool, error) {
	text, err := readPEM(label, path)
	if err != nil {
		return nil, err
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s %s holds no PEM certificate", label, path)
	}
	return pool, nil
}

// KeyPair reads a certificate and its key, and refuses one that is not valid now:
// a server would answer that only with "bad certificate".
func KeyPair(certLabel, certPath, keyLabel, keyPath string) (tls.Certificate, error) {
	certText, err := readPEM(certLabel, certPath)
	if err != nil {
		return tls.Certificate{}, err
	}
	keyText, err := readPEM(keyLabel, keyPath)
	if err != nil {
		return tls.Certificate{}, err
	}
	pair, err := tls.X509KeyPair(certText, keyText)
	switch now := time.Now(); {
	case err != nil:
		err = fmt.Errorf("%s %s and %s %s are not a certificate and its key: %w", certLabel, certPath, keyLabel, keyPath, err)
	case now.After(pair.Leaf.NotAfter):
		err = fmt.Errorf("%s %s expired at %s: renew it", certLabel, certPath, pair.Leaf.NotAfter.Format(time.RFC3339))
	case now.Before(pair.Leaf.NotBefore):
		err = fmt.Errorf("%s %s is not valid before %s: check this host's clock", certLabel, certPath, pair.Leaf.NotBefore.Format(time.RFC3339))
	}
	return pair, err
}
