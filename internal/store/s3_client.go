package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/s3utils"

	"etcdops/internal/pki"
	"etcdops/internal/secret"
	"etcdops/internal/wait"
)

// Parallel is how many requests a caller should have under way at once.
const Parallel = 16

// OpenS3 checks the options and finds the keys. It sends nothing yet.
func OpenS3(o S3Options, timeout time.Duration) (*S3, error) {
	if err := s3utils.CheckValidBucketName(o.Bucket); err != nil {
		return nil, fmt.Errorf("s3_bucket %q: %w (give the name alone, and any folder as s3_folder)", o.Bucket, err)
	}
	prefix := strings.Trim(o.Folder, "/")
	if prefix != "" {
		if slices.ContainsFunc(strings.Split(prefix, "/"), func(part string) bool { return part == "" || part == "." || part == ".." }) {
			return nil, fmt.Errorf(`s3_folder %q has an empty, "." or ".." part, which servers read in different ways`, o.Folder)
		}
		prefix += "/"
	}
	endpoint, err := parseEndpoint(cmp.Or(o.Endpoint, os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"), "s3.amazonaws.com"))
	if err != nil {
		return nil, err
	}
	config := &minio.Options{
		Secure: endpoint.Scheme == "https", Region: cmp.Or(o.Region, os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION")), MaxRetries: 4,
	}
	if o.PathStyle {
		config.BucketLookup = minio.BucketLookupPath
	}
	if config.Creds, err = o.credentials(timeout); err != nil {
		return nil, err
	}
	transport, err := minio.DefaultTransport(config.Secure)
	if err != nil {
		return nil, err
	}
	transport.ResponseHeaderTimeout, transport.MaxIdleConnsPerHost = 0, 2*Parallel // the watchdog bounds the wait
	if o.CACert != "" && config.Secure {
		if transport.TLSClientConfig.RootCAs, err = pki.Authorities("s3_ca_cert", o.CACert); err != nil {
			return nil, err
		}
	}
	config.Transport = watchedTransport{transport}
	client, err := minio.New(endpoint.Host, config)
	if err != nil {
		return nil, fmt.Errorf("s3_endpoint: %w", err)
	}
	put, err := o.putOptions()
	return &S3{client: client, bucket: o.Bucket, prefix: prefix, timeout: timeout, put: put}, err
}

func parseEndpoint(text string) (*url.URL, error) {
	if strings.Contains(text, "@") {
		return nil, errors.New("s3_endpoint must not hold keys: give them as s3_access_key and s3_secret_key")
	}
	full := strings.TrimSpace(text)
	if !strings.Contains(full, "://") {
		full = "https://" + full
	}
	endpoint, err := url.Parse(full)
	if err != nil || (endpoint.Scheme != "http" && endpoint.Scheme != "https") || endpoint.Host == "" || strings.Trim(endpoint.Path, "/") != "" {
		return nil, fmt.Errorf("s3_endpoint %q is not a host, or a URL without a path", text)
	}
	return endpoint, nil
}

// watch travels in a request's context, so that the transport can report progress and the last fault.
type watch struct {
	*wait.Watchdog
	lastFault atomic.Pointer[error]
}

type watchKey struct{}

func (s *S3) watch(ctx context.Context) (context.Context, *watch) {
	w := &watch{}
	ctx, w.Watchdog = wait.Watch(ctx, s.timeout)
	return context.WithValue(ctx, watchKey{}, w), w
}

// call runs requests, retries included, for as long as bytes move. action is the permission that they need.
func (s *S3) call(ctx context.Context, action string, requests func(context.Context) error) error {
	ctx, w := s.watch(ctx)
	defer w.Stop()
	return s.explain(w, action, requests(ctx))
}

type watchedTransport struct{ http.RoundTripper }

func (t watchedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	w, watched := request.Context().Value(watchKey{}).(*watch)
	if !watched {
		return t.RoundTripper.RoundTrip(request)
	}
	if request.Body != nil && request.Body != http.NoBody {
		request = request.Clone(request.Context())
		request.Body = watchedBody{request.Body, w}
	}
	response, err := t.RoundTripper.RoundTrip(request)
	switch {
	case err != nil && request.Context().Err() == nil:
		w.lastFault.Store(&err)
	case err == nil && response.StatusCode >= http.StatusInternalServerError:
		fault := errors.New(response.Status)
		w.lastFault.Store(&fault)
	case err == nil:
		response.Body = watchedBody{response.Body, w}
	}
	return response, err
}

type watchedBody struct {
	io.ReadCloser
	watch *watch
}

func (b watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if n > 0 {
		b.watch.Progress()
	}
	return n, err
}

// explain names the cause of a failed request, and the way out.
func (s *S3) explain(w *watch, action string, err error) error {
	if err == nil {
		return nil
	}
	return secret.ScrubError(s.cause(w, action, err))
}

func (s *S3) cause(w *watch, action string, err error) error {
	server := s.client.EndpointURL().String()
	var refusal minio.ErrorResponse
	if !errors.As(err, &refusal) {
		err = w.Explain(err)
		if fault := w.lastFault.Load(); fault != nil && errors.Is(err, wait.ErrStalled) {
			err = fmt.Errorf("%w, after: %w", err, *fault)
		}
		if request := new(url.Error); errors.As(err, &request) {
			err = request.Err
		}
		return fmt.Errorf("the S3 server %s failed (check s3_endpoint, and s3_ca_cert): %w", server, err)
	}
	switch refusal.Code {
	case "NoSuchKey":
		return fs.ErrNotExist
	case "NoSuchBucket":
		return fmt.Errorf("the bucket %s does not exist on %s: check s3_bucket", s.bucket, server)
	case "InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken", "ExpiredToken", "XAdminUserNotFound":
		return fmt.Errorf("%s rejects the keys (%s): check s3_access_key, s3_secret_key and s3_session_token", server, refusal.Code)
	case "AccessDenied":
		return fmt.Errorf("%s %w to bucket %s: the keys need the permission %s (AccessDenied: %s)", server, ErrDenied, s.bucket, action, refusal.Message)
	}
	return fmt.Errorf("%s answers %s for bucket %s with %s: %w", server, action, s.bucket, refusal.Code, err)
}
