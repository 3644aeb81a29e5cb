package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5" // S3's own integrity check, which Object Lock buckets require
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/encrypt"
	"golang.org/x/sync/errgroup"
)

// S3 allows 10,000 parts, so an object may have 78 GiB.
const (
	partSize      = 8 << 20
	partsInFlight = 2
)

func (o S3Options) putOptions() (put minio.PutObjectOptions, err error) {
	// The signed Content-MD5 covers the body, so it need not be hashed a second time.
	put = minio.PutObjectOptions{StorageClass: o.StorageClass, ContentType: "application/octet-stream", DisableContentSha256: true}
	switch {
	case o.Encryption == "AES256" && o.KMSKey != "":
		err = errors.New("s3_sse_kms_key_id goes with s3_sse aws:kms, not AES256")
	case o.Encryption == "AES256":
		put.ServerSideEncryption = encrypt.NewSSE()
	case o.Encryption != "" || o.KMSKey != "":
		put.ServerSideEncryption, err = encrypt.NewSSEKMS(o.KMSKey, nil)
	}
	return put, err
}

// s3Upload holds its last part back until Commit, so no object appears before the caller has verified it all.
type s3Upload struct {
	store *S3
	core  minio.Core
	key   string
	ctx   context.Context
	claim io.Closer

	id      string
	current []byte
	free    chan []byte
	count   int

	senders *errgroup.Group
	sending context.Context
	stop    context.CancelFunc
	mutex   sync.Mutex
	parts   []minio.CompletePart
}

// claim marks an upload as live on this host. The kernel drops an abstract socket with its process, even on kill -9.
func (s *S3) claim(name string) (net.Listener, error) {
	return net.Listen("unix", fmt.Sprintf("@etcdops-upload-%x", sha256.Sum256([]byte(s.Path(name)))))
}

// Create implements Store.
func (s *S3) Create(ctx context.Context, name string) (Upload, error) {
	u := &s3Upload{store: s, core: minio.Core{Client: s.client}, key: s.prefix + name, ctx: ctx, free: make(chan []byte, partsInFlight+1)}
	if claim, err := s.claim(name); err == nil {
		u.claim = claim
	}
	ctx, u.stop = context.WithCancel(ctx)
	u.senders, u.sending = errgroup.WithContext(ctx)
	u.senders.SetLimit(partsInFlight)
	return u, nil
}

func (u *s3Upload) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if len(u.current) == partSize {
			if err := u.sendPart(); err != nil {
				return 0, err
			}
		}
		if u.current == nil {
			select {
			case u.current = <-u.free:
			default:
				u.current = make([]byte, 0, partSize)
			}
		}
		n := min(len(rest), partSize-len(u.current))
		u.current, rest = append(u.current, rest[:n]...), rest[n:]
	}
	return len(p), nil
}

func contentMD5(content []byte) string {
	sum := md5.Sum(content)
	return base64.StdEncoding.EncodeToString(sum[:])
}

func (u *s3Upload) put(ctx context.Context, request func(context.Context) error) error {
	return u.store.call(ctx, "s3:PutObject", request)
}

func (u *s3Upload) sendPart() error {
	if u.id == "" {
		err := u.put(u.ctx, func(ctx context.Context) (err error) {
			u.id, err = u.core.NewMultipartUpload(ctx, u.store.bucket, u.key, u.store.put)
			return err
		})
		if err != nil {
			return err
		}
	}
	u.count++
	content, number := u.current, u.count
	u.current = nil
	u.senders.Go(func() error {
		defer func() { u.free <- content[:0] }()
		options := minio.PutObjectPartOptions{Md5Base64: contentMD5(content), DisableContentSha256: true}
		return u.put(u.sending, func(ctx context.Context) error {
			part, err := u.core.PutObjectPart(ctx, u.store.bucket, u.key, u.id, number, bytes.NewReader(content), int64(len(content)), options)
			u.mutex.Lock()
			defer u.mutex.Unlock()
			u.parts = append(u.parts, minio.CompletePart{PartNumber: number, ETag: part.ETag})
			return err
		})
	})
	return context.Cause(u.sending)
}

func (u *s3Upload) Commit() error {
	if u.id == "" {
		return u.put(u.ctx, func(ctx context.Context) error {
			_, err := u.core.PutObject(ctx, u.store.bucket, u.key, bytes.NewReader(u.current), int64(len(u.current)), contentMD5(u.current), "", u.store.put)
			return err
		})
	}
	if err := u.sendPart(); err != nil {
		return err
	}
	if err := u.senders.Wait(); err != nil {
		return err
	}
	slices.SortFunc(u.parts, func(a, b minio.CompletePart) int { return a.PartNumber - b.PartNumber })
	err := u.put(u.ctx, func(ctx context.Context) error {
		_, err := u.core.CompleteMultipartUpload(ctx, u.store.bucket, u.key, u.id, u.parts, minio.PutObjectOptions{})
		return err
	})
	if err == nil {
		u.id = ""
	}
	return err
}

// abortLimit keeps a server that has just timed out from costing that time again. The next run cleans up.
const abortLimit = 3 * time.Second

func (u *s3Upload) Abort() {
	u.stop()
	_ = u.senders.Wait()
	if u.id != "" {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(u.ctx), abortLimit)
		defer cancel()
		_ = u.store.abort(ctx, u.key, u.id)
		u.id = ""
	}
	if u.claim != nil {
		_ = u.claim.Close()
	}
}

func (s *S3) abort(ctx context.Context, key, id string) error {
	return s.call(ctx, "s3:AbortMultipartUpload", func(ctx context.Context) error {
		return minio.Core{Client: s.client}.AbortMultipartUpload(ctx, s.bucket, key, id)
	})
}

// Unfinished implements Store. MinIO lists none by folder, and expires them itself.
func (s *S3) Unfinished(ctx context.Context) (found []Unfinished, err error) {
	err = s.call(ctx, "s3:ListBucketMultipartUploads", func(ctx context.Context) (err error) {
		for upload := range s.client.ListIncompleteUploads(ctx, s.bucket, s.prefix, false) {
			name, isInside := strings.CutPrefix(upload.Key, s.prefix)
			if err = cmp.Or(err, upload.Err); upload.UploadID == "" || !isInside || strings.Contains(name, "/") {
				continue
			}
			claim, taken := s.claim(name)
			if taken == nil {
				_ = claim.Close()
			}
			found = append(found, Unfinished{name, upload.Initiated, taken != nil, func(ctx context.Context) error { return s.abort(ctx, upload.Key, upload.UploadID) }})
		}
		return err
	})
	return found, err
}
