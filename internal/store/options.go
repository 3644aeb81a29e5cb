package store

import (
	"errors"
	"io/fs"
	"time"

	"etcdops/internal/option"
	"etcdops/internal/secret"
	"etcdops/internal/task"
)

// Options say where snapshots are.
type Options struct {
	Dir  string
	Mode fs.FileMode
	S3   S3Options
	// Timeout is the longest that S3 may make no progress.
	Timeout time.Duration
}

// S3Options say how to reach one folder of a bucket.
type S3Options struct {
	Bucket, Folder, Endpoint, Region   string
	AccessKey, SecretKey, SessionToken secret.Secret
	CACert                             string
	PathStyle, InstanceRole            bool
	Encryption, KMSKey, StorageClass   string
}

// Declare adds the options of both stores.
func (o *Options) Declare(s *option.Set) {
	s.Path(&o.Dir, "dir", "A local folder of snapshots. Give it, s3_bucket, or both.")
	s.String(&o.S3.Bucket, "s3_bucket", "An S3 bucket of snapshots.")
	s.String(&o.S3.Folder, "s3_folder", "The folder in the bucket. Without it, the bucket's top level.")
	s.String(&o.S3.Endpoint, "s3_endpoint", "The S3 server: a host, which means https, or a URL. Without it AWS_ENDPOINT_URL_S3 or AWS_ENDPOINT_URL, then Amazon S3.")
	s.String(&o.S3.Region, "s3_region", "The bucket's region. Without it AWS_REGION or AWS_DEFAULT_REGION; otherwise the server is asked.")
	s.Secret(&o.S3.AccessKey, "s3_access_key", "The access key. Without keys, the AWS_* variables are used, then the shared credentials file.")
	s.Secret(&o.S3.SecretKey, "s3_secret_key", "The secret key.")
	s.Secret(&o.S3.SessionToken, "s3_session_token", "The session token of temporary keys.")
	s.Path(&o.S3.CACert, "s3_ca_cert", "The CA bundle that signed the S3 server's certificate, instead of the system's.")
	s.Bool(&o.S3.PathStyle, "s3_path_style", "Always put the bucket in the path. Otherwise that is done for every server but those of Amazon, Google and Alibaba.")
	s.Bool(&o.S3.InstanceRole, "s3_instance_role", "Without other keys, ask for those of the instance's or the pod's role. No metadata address is contacted otherwise.")
}

// DeclareTimeout adds timeout, for a module that has no connection to etcd to bring it.
func (o *Options) DeclareTimeout(s *option.Set) {
	s.PositiveDuration(&o.Timeout, "timeout", "The longest that S3 may make no progress, retries included.").Default("30s")
}

// DeclareWriting adds the options that only matter for new files.
func (o *Options) DeclareWriting(s *option.Set) {
	s.Mode(&o.Mode, "mode", "The permissions of a local snapshot, which holds every secret of the cluster.").Default("0600")
	s.String(&o.S3.Encryption, "s3_sse", "Have the server encrypt the object, with its own key or a KMS key.").OneOf("AES256", "aws:kms")
	s.String(&o.S3.KMSKey, "s3_sse_kms_key_id", "The KMS key to encrypt with. It implies s3_sse aws:kms.")
	s.String(&o.S3.StorageClass, "s3_storage_class", "The object's storage class, such as STANDARD_IA.")
}

// Kinds lists the stores that were given, the local one first.
func (o Options) Kinds(t *task.Task) ([]string, error) {
	var kinds []string
	if o.Dir != "" {
		kinds = append(kinds, KindLocal)
	}
	if o.S3.Bucket != "" {
		kinds = append(kinds, KindS3)
	} else if o.S3.Folder != "" || o.S3.Endpoint != "" {
		t.Warn("s3_folder or s3_endpoint is set, but s3_bucket is not, so S3 is not used.")
	}
	if len(kinds) == 0 {
		return nil, errors.New("no store is given: set dir, s3_bucket or both")
	}
	return kinds, nil
}

// OpenKind returns one of the stores. It sends nothing yet.
func (o Options) OpenKind(kind string) (Store, error) {
	if kind == KindLocal {
		return Local{o.Dir, o.Mode}, nil
	}
	return OpenS3(o.S3, o.Timeout)
}

// Open returns all the stores that were given.
func (o Options) Open(t *task.Task) ([]Store, error) {
	kinds, err := o.Kinds(t)
	stores := make([]Store, len(kinds))
	for i := 0; i < len(kinds) && err == nil; i++ {
		stores[i], err = o.OpenKind(kinds[i])
	}
	return stores, err
}
