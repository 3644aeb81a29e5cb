package lab

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// The keys of the lab's S3 servers.
const (
	AccessKey = "lab-access-key"
	SecretKey = "lab-secret-key-5ec7e7"
)

// S3 is a running S3 server.
type S3 struct {
	*Process
	URL    string
	Client *minio.Client
}

func accepts(address string) error {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return err
	}
	return conn.Close()
}

// StartS3 starts "versitygw" or "minio".
func StartS3(t T, server string) *S3 {
	t.Helper()
	address := Subnet(t) + "1:23700"
	s := &S3{URL: "http://" + address}
	if server == "minio" {
		// The update check and the call home are off, so that it contacts nothing. The key lets it encrypt.
		env := []string{
			"MINIO_ROOT_USER=" + AccessKey, "MINIO_ROOT_PASSWORD=" + SecretKey, "MINIO_BROWSER=off", "MINIO_UPDATE=off", "MINIO_CALLHOME_ENABLE=off",
			"MINIO_KMS_SECRET_KEY=lab-key:" + strings.Repeat("A", 43) + "=",
		}
		s.Process = Start(t, env, Tool(t, "peers", "minio"), "server", "--quiet", "--address", address, t.TempDir())
	} else {
		s.Process = Start(t, nil, Tool(t, "versitygw", "versitygw"), "--quiet", "--access", AccessKey, "--secret", SecretKey, "--port", address, "--iam-dir", t.TempDir(),
			"posix", "--versioning-dir", t.TempDir(), t.TempDir())
	}
	client, err := minio.New(address, &minio.Options{Creds: credentials.NewStaticV4(AccessKey, SecretKey, ""), Region: "us-east-1", MaxRetries: 1})
	Must(t, err)
	s.Client = client
	Eventually(t, func() error {
		_, err := client.ListBuckets(context.Background())
		return s.explain(err)
	})
	return s
}

// Bucket is one bucket of a server.
type Bucket struct {
	*S3
	t    T
	Name string
}

// NewBucket makes an empty bucket, with Object Lock and so with versions if locked.
func (s *S3) NewBucket(t T, locked bool) *Bucket {
	b := &Bucket{s, t, "b" + strings.ToLower(rand.Text()[:10])}
	Eventually(t, func() error {
		return s.Client.MakeBucket(context.Background(), b.Name, minio.MakeBucketOptions{ObjectLocking: locked})
	})
	return b
}

// Args is the options that reach the bucket.
func (b *Bucket) Args() Args {
	return Args{"s3_bucket": b.Name, "s3_endpoint": b.URL, "s3_access_key": AccessKey, "s3_secret_key": SecretKey}
}

// Put stores an object, with user metadata given as name and value in turn.
func (b *Bucket) Put(key string, content []byte, metadata ...string) {
	options := minio.PutObjectOptions{UserMetadata: map[string]string{}, SendContentMd5: true, DisableContentSha256: true}
	for pair := range slices.Chunk(metadata, 2) {
		options.UserMetadata[pair[0]] = pair[1]
	}
	_, err := b.Client.PutObject(context.Background(), b.Name, key, bytes.NewReader(content), int64(len(content)), options)
	Must(b.t, err)
}

// Get returns an object's content.
func (b *Bucket) Get(key string) []byte {
	object, err := b.Client.GetObject(context.Background(), b.Name, key, minio.GetObjectOptions{})
	Must(b.t, err)
	defer object.Close()
	content, err := io.ReadAll(object)
	Must(b.t, err)
	return content
}

// Keys lists every object.
func (b *Bucket) Keys() []string {
	keys := []string{}
	for object := range b.Client.ListObjectsIter(context.Background(), b.Name, minio.ListObjectsOptions{Recursive: true}) {
		Must(b.t, object.Err)
		keys = append(keys, object.Key)
	}
	slices.Sort(keys)
	return keys
}

// Fault may answer a request in the server's stead, and reports whether it did.
type Fault func(w http.ResponseWriter, r *http.Request, server http.Handler) bool

// Behind returns options that reach the bucket through a proxy that injects a fault.
func (b *Bucket) Behind(fault Fault) Args {
	target, err := url.Parse(b.URL)
	Must(b.t, err)
	server := httputil.NewSingleHostReverseProxy(target)
	server.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !fault(w, r, server) {
			server.ServeHTTP(w, r)
		}
	}))
	b.t.Cleanup(func() {
		proxy.CloseClientConnections()
		proxy.Close()
	})
	return b.Args().With(Args{"s3_endpoint": proxy.URL})
}

// Refuse answers the requests that match with an S3 error.
func Refuse(status int, code string, matches func(*http.Request) bool) Fault {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) bool {
		if !matches(r) {
			return false
		}
		_, _ = io.Copy(io.Discard, r.Body)
		w.WriteHeader(status)
		fmt.Fprintf(w, "<Error><Code>%s</Code><Message>injected</Message></Error>", code)
		return true
	}
}

// Hang never answers the requests that match.
func Hang(matches func(*http.Request) bool) Fault {
	return func(_ http.ResponseWriter, r *http.Request, _ http.Handler) bool {
		if !matches(r) {
			return false
		}
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
		return true
	}
}
