package lab

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// APIServer is a real kube-apiserver.
type APIServer struct {
	*Process
	t      T
	url    string
	args   []string
	client *http.Client
}

// StartAPIServer starts one on a cluster without TLS, and returns once it serves.
func StartAPIServer(t T, e *Etcd) *APIServer {
	pki, host := NewPKI(t), e.Subnet+"100"
	cert, key := pki.Issue("apiserver", time.Hour, host)
	a := &APIServer{t: t, url: "https://" + host + ":23643"}
	a.client = &http.Client{Transport: &http.Transport{TLSClientConfig: pki.clientConfig(cert, key)}, Timeout: time.Minute}
	a.args = []string{
		"--etcd-servers=" + strings.Join(e.Endpoints(), ","), "--bind-address=" + host, "--advertise-address=" + host, "--secure-port=23643",
		"--tls-cert-file=" + cert, "--tls-private-key-file=" + key, "--client-ca-file=" + pki.CA(), "--authorization-mode=AlwaysAllow",
		"--service-account-key-file=" + cert, "--service-account-signing-key-file=" + key, "--service-account-issuer=lab",
		"--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.96.0.0/24",
	}
	a.Start()
	return a
}

// Start runs the server, also again after Kill.
func (a *APIServer) Start() {
	a.Process = Start(a.t, nil, Tool(a.t, "kubernetes", "kube-apiserver"), a.args...)
	Eventually(a.t, func() error {
		_, err := a.Try(http.MethodGet, "/readyz", "")
		if err == nil {
			_, err = a.Try(http.MethodGet, "/api/v1/namespaces/kube-system", "")
		}
		return a.explain(err)
	})
}

// Try makes one request.
func (a *APIServer) Try(method, path, body string) (gjson.Result, error) {
	request, err := http.NewRequest(method, a.url+path, strings.NewReader(body))
	Must(a.t, err)
	request.Header.Set("Content-Type", "application/json")
	response, err := a.client.Do(request)
	if err != nil {
		return gjson.Result{}, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s %s: %s: %s", method, path, response.Status, answer)
	}
	return gjson.ParseBytes(answer), err
}

// Do makes a request that must succeed.
func (a *APIServer) Do(method, path, body string) gjson.Result {
	a.t.Helper()
	answer, err := a.Try(method, path, body)
	Must(a.t, err)
	return answer
}
