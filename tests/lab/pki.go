package lab

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"time"
)

// PKI is a certificate authority whose files are named as kubespray names them.
type PKI struct {
	t   T
	Dir string
	ca  *x509.Certificate
	key *ecdsa.PrivateKey
}

// NewPKI makes an authority.
func NewPKI(t T) *PKI {
	p := &PKI{t: t, Dir: t.TempDir()}
	p.ca, p.key = p.sign("ca", &x509.Certificate{
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign, NotAfter: time.Now().Add(24 * time.Hour),
	})
	return p
}

// CA is the authority's certificate.
func (p *PKI) CA() string { return filepath.Join(p.Dir, "ca.pem") }

// Issue writes <name>.pem and <name>-key.pem, good for a server and a client.
func (p *PKI) Issue(name string, life time.Duration, addresses ...string) (cert, key string) {
	template := &x509.Certificate{
		NotAfter: time.Now().Add(life), KeyUsage: x509.KeyUsageDigitalSignature, DNSNames: []string{"localhost"},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	for _, address := range append(addresses, "127.0.0.1") {
		template.IPAddresses = append(template.IPAddresses, net.ParseIP(address))
	}
	p.sign(name, template)
	return filepath.Join(p.Dir, name+".pem"), filepath.Join(p.Dir, name+"-key.pem")
}

func (p *PKI) sign(name string, template *x509.Certificate) (*x509.Certificate, *ecdsa.PrivateKey) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Must(p.t, err)
	template.Subject, template.NotBefore = pkix.Name{CommonName: name}, time.Now().Add(-48*time.Hour)
	parent, signer := p.ca, p.key
	if parent == nil {
		parent, signer = template, key
	}
	certDER, err := x509.CreateCertificate(rand.Reader, template, parent, &key.PublicKey, signer)
	Must(p.t, err)
	keyDER, err := x509.MarshalECPrivateKey(key)
	Must(p.t, err)
	Must(p.t, os.WriteFile(filepath.Join(p.Dir, name+".pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER}), 0o600))
	Must(p.t, os.WriteFile(filepath.Join(p.Dir, name+"-key.pem"), pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: keyDER}), 0o600))
	cert, err := x509.ParseCertificate(certDER)
	Must(p.t, err)
	return cert, key
}

func (p *PKI) clientConfig(certFile, keyFile string) *tls.Config {
	pair, err := tls.LoadX509KeyPair(certFile, keyFile)
	Must(p.t, err)
	roots := x509.NewCertPool()
	roots.AddCert(p.ca)
	return &tls.Config{RootCAs: roots, Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
}
