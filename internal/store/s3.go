package store

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"github.com/minio/minio-go/v7"
)

// S3 is one folder of a bucket.
type S3 struct {
	client *minio.Client
	bucket string
	// prefix is "" or ends in a slash, so that folder p1 is never folder p11.
	prefix          string
	timeout         time.Duration
	put             minio.PutObjectOptions
	sawDeleteMarker atomic.Bool
}

// Kind implements Store.
func (*S3) Kind() string { return KindS3 }

// SidecarFolder implements Store.
func (*S3) SidecarFolder() string { return ".metadata" }

// Path implements Store.
func (s *S3) Path(name string) string {
	return strings.TrimSuffix("s3://"+s.bucket+"/"+s.prefix+name, "/")
}

// List implements Store.
func (s *S3) List(ctx context.Context, folder string) ([]Entry, error) {
	if folder != "" {
		folder += "/"
	}
	var entries []Entry
	err := s.walk(ctx, folder, false, func(name string, size int64) {
		name, isFolder := strings.CutSuffix(strings.TrimPrefix(name, folder), "/")
		switch {
		case name == "": // the object that some tools make to stand for the folder
		case isFolder:
			entries = append(entries, Entry{Name: name, Type: Folder})
		default:
			entries = append(entries, Entry{name, File, size})
		}
	})
	if err != nil {
		return nil, err
	}
	return entries, nil
}

// walk visits each key that starts with start once, by its name in the store.
func (s *S3) walk(ctx context.Context, start string, recursive bool, visit func(name string, size int64)) error {
	return s.call(ctx, "s3:ListBucket", func(ctx context.Context) error {
		seen := map[string]bool{}
		options := minio.ListObjectsOptions{Prefix: s.prefix + start, Recursive: recursive, FetchOwner: new(false)}
		for object := range s.client.ListObjectsIter(ctx, s.bucket, options) {
			switch {
			case object.Err != nil:
				return object.Err
			case !strings.HasPrefix(object.Key, options.Prefix):
				return errors.New("the listing holds a key from outside the folder")
			case seen[object.Key] && !strings.HasSuffix(object.Key, "/"):
				// One snapshot counted twice could be both kept and deleted, and the pages might never end.
				return errors.New("the listing repeats itself")
			case !seen[object.Key]:
				seen[object.Key] = true
				visit(strings.TrimPrefix(object.Key, s.prefix), object.Size)
			}
		}
		return ctx.Err() // a cancelled listing ends without an error of its own
	})
}

func (s *S3) stat(ctx context.Context, name string) (info minio.ObjectInfo, err error) {
	err = s.call(ctx, "s3:GetObject", func(ctx context.Context) (err error) {
		info, err = s.client.StatObject(ctx, s.bucket, s.prefix+name, minio.StatObjectOptions{})
		return err
	})
	return info, err
}

// Metadata implements Store.
func (s *S3) Metadata(ctx context.Context, name string) (map[string]string, error) {
	info, err := s.stat(ctx, name)
	metadata := map[string]string{}
	for key, value := range info.UserMetadata {
		metadata[strings.ToLower(key)] = value
	}
	return metadata, err
}

// Open implements Store.
func (s *S3) Open(ctx context.Context, name string) (Object, error) {
	info, err := s.stat(ctx, name)
	if err != nil {
		return nil, err
	}
	object := &s3Object{store: s, key: s.prefix + name, info: info}
	object.ctx, object.watch = s.watch(ctx)
	object.watch.Pause()
	object.Reader = io.NewSectionReader(object, 0, info.Size)
	return object, nil
}

// s3Object serves reads that follow one another from one response.
type s3Object struct {
	io.Reader
	store *S3
	key   string
	info  minio.ObjectInfo
	ctx   context.Context
	watch *watch
	body  io.ReadCloser
	at    int64
}

func (o *s3Object) Size() int64 { return o.info.Size }

func (o *s3Object) ReadAt(p []byte, offset int64) (int, error) {
	if offset >= o.info.Size {
		return 0, io.EOF
	}
	o.watch.Progress()
	defer o.watch.Pause()
	if o.body == nil || offset != o.at {
		if err := o.request(offset); err != nil {
			return 0, o.store.explain(o.watch, "s3:GetObject", err)
		}
	}
	n, err := io.ReadFull(o.body, p[:min(int64(len(p)), o.info.Size-offset)])
	o.at = offset + int64(n)
	if err == nil && n < len(p) {
		return n, io.EOF
	}
	return n, o.store.explain(o.watch, "s3:GetObject", err)
}

func (o *s3Object) request(offset int64) (err error) {
	o.closeBody()
	var options minio.GetObjectOptions
	if offset > 0 {
		if err := options.SetRange(offset, 0); err != nil {
			return err
		}
	}
	o.body, _, _, err = minio.Core{Client: o.store.client}.GetObject(o.ctx, o.store.bucket, o.key, options)
	return err
}

func (o *s3Object) closeBody() {
	if o.body != nil {
		_ = o.body.Close()
	}
}

func (o *s3Object) Close() error {
	o.closeBody()
	o.watch.Stop()
	return nil
}
