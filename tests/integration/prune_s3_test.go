package integration

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"etcdops/tests/lab"
)

func isBulkDelete(r *http.Request) bool { return r.URL.Query().Has("delete") }
func isDelete(r *http.Request) bool     { return isBulkDelete(r) || r.Method == http.MethodDelete }
func isListing(r *http.Request) bool    { return r.URL.Query().Has("list-type") }
func isHead(r *http.Request) bool       { return r.Method == http.MethodHead }
func isAny(*http.Request) bool          { return true }

var keepOne = args{"retention": 1}

func filled(t *testing.T, server *lab.S3, locked bool) *lab.Bucket {
	bucket := server.NewBucket(t, locked)
	for i := range 3 {
		bucket.Put(k3s("a", i), data)
	}
	return bucket
}

func TestPruneOnS3(t *testing.T) {
	each(t, s3Servers(), func(t *testing.T, kind string) {
		server := lab.StartS3(t, kind)

		t.Run("owners in k3s's and RKE2's metadata", func(t *testing.T) {
			bucket, local := server.NewBucket(t, false), localPlace(t)
			for i := range 3 {
				bucket.Put(k3s("a", i), data, "K3s-Cluster-Id", "uid-a")
				bucket.Put(k3s("b", i), data, "Rke2-Cluster-Id", "uid-b")
				local.put(k3s("a", i), data)
			}
			prune(t, bucket.Args(), local.args, keepOne).Refused("uid-a, uid-b")
			require.Len(t, local.files(), 3)
			prune(t, bucket.Args(), local.args, args{"retention": 1, "s3_retention": 2, "cluster": "uid-b", "include_unmarked": true}).Changed()
			require.Equal(t, []string{k3s("a", 0), k3s("a", 1), k3s("a", 2), k3s("b", 1), k3s("b", 2)}, bucket.Keys())
			require.Len(t, local.files(), 1)
		})

		t.Run("a bucket with Object Lock", func(t *testing.T) {
			bucket := filled(t, server, true)
			require.Zero(t, prune(t, bucket.Args(), keepOne).Changed().Warned("no space was freed").Get("freed_bytes").Int())
			require.Len(t, bucket.Keys(), 1)
		})

		t.Run("keys", func(t *testing.T) {
			bucket := filled(t, server, false)
			prune(t, bucket.Args(), keepOne, args{"s3_secret_key": "wr0ng-key"}).Refused("rejects the keys")
			prune(t, bucket.Args(), keepOne, args{"s3_access_key": "nobody"}).Refused("rejects the keys")
			prune(t, bucket.Args(), keepOne, args{"s3_secret_key": nil}).Refused("go together")
			prune(t, bucket.Args(), keepOne, args{"s3_bucket": "missing"}).Refused("does not exist")
			keyless := bucket.Args().With(keepOne, lab.Check, args{"s3_access_key": nil, "s3_secret_key": nil})
			prune(t, keyless).Refused("no S3 keys")
			lab.Call(t, "etcd_snapshot_prune", keyless, "AWS_ACCESS_KEY_ID="+lab.AccessKey, "AWS_SECRET_ACCESS_KEY="+lab.SecretKey).Changed()
			file := fmt.Sprintf("\ufeff[default]\r\n[backup] \r\n# ours\r\naws_access_key_id = \"%s\"\r\naws_secret_access_key=%s ; new\r\n", lab.AccessKey, lab.SecretKey)
			lab.Call(t, "etcd_snapshot_prune", keyless, "AWS_PROFILE=backup", "AWS_SHARED_CREDENTIALS_FILE="+lab.WriteFile(t, t.TempDir(), "keys", []byte(file))).Changed()
			require.Len(t, bucket.Keys(), 3)
		})
	})
}

func TestPruneWhenS3Misbehaves(t *testing.T) {
	t.Parallel()
	server := lab.StartS3(t, "versitygw")
	for want, fault := range map[string]lab.Fault{
		"s3:DeleteObject": lab.Refuse(403, "AccessDenied", isDelete),
		"s3:ListBucket":   lab.Refuse(403, "AccessDenied", isListing),
		"who owns":        lab.Refuse(403, "AccessDenied", isHead),
		"InternalError":   lab.Refuse(500, "InternalError", isListing),
		"(timeout)":       lab.Hang(isAny),
		"cannot delete":   lab.Hang(isDelete),
		"still there": func(w http.ResponseWriter, r *http.Request, _ http.Handler) bool {
			if isDelete(r) {
				w.WriteHeader(http.StatusNoContent)
			}
			return isDelete(r)
		},
		"XML syntax error": func(w http.ResponseWriter, r *http.Request, server http.Handler) bool {
			if isListing(r) {
				whole := httptest.NewRecorder()
				server.ServeHTTP(whole, r)
				_, _ = w.Write(whole.Body.Bytes()[:whole.Body.Len()-40])
			}
			return isListing(r)
		},
	} {
		bucket := filled(t, server, false)
		require.Empty(t, prune(t, bucket.Behind(fault), keepOne, args{"timeout": 3}).Refused(want).Files("deleted"))
		require.Len(t, bucket.Keys(), 3, want)
	}

	bucket, noBulk := filled(t, server, false), lab.Refuse(501, "NotImplemented", isBulkDelete)
	oneDenied := lab.Refuse(403, "AccessDenied", func(r *http.Request) bool { return isDelete(r) && r.URL.Path == "/"+bucket.Name+"/"+k3s("a", 0) })
	result := prune(t, bucket.Behind(func(w http.ResponseWriter, r *http.Request, s http.Handler) bool {
		return noBulk(w, r, s) || oneDenied(w, r, s)
	}), keepOne)
	require.Equal(t, []string{k3s("a", 1)}, result.FailedHalfway(k3s("a", 0)).Files("deleted"))
	prune(t, bucket.Behind(noBulk), keepOne).Changed()
	require.Equal(t, []string{k3s("a", 2)}, bucket.Keys())

	local := localPlace(t)
	local.put(k3s("a", 1), data)
	local.put(k3s("a", 2), data)
	server.Kill()
	prune(t, bucket.Args(), local.args, keepOne).Refused("nothing was deleted", "connection refused")
}

func TestOwnSnapshotsNeedNoRequestEach(t *testing.T) {
	t.Parallel()
	bucket := lab.StartS3(t, "versitygw").NewBucket(t, false)
	bucket.Put(own("a", 1), data)
	bucket.Put(own("a", 2), data)
	prune(t, bucket.Behind(lab.Refuse(403, "AccessDenied", isHead)), keepOne).Changed()
	require.Equal(t, []string{own("a", 2)}, bucket.Keys())
}

func TestS3OverTLS(t *testing.T) {
	t.Parallel()
	bucket := filled(t, lab.StartS3(t, "versitygw"), false)
	target, err := url.Parse(bucket.URL)
	require.NoError(t, err)
	front := httptest.NewTLSServer(httputil.NewSingleHostReverseProxy(target))
	defer front.Close()
	job := bucket.Args().With(keepOne, args{"s3_endpoint": front.Listener.Addr().String()})
	prune(t, job).Refused("s3_ca_cert", "unknown authority")
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw})
	prune(t, job, args{"s3_ca_cert": lab.WriteFile(t, t.TempDir(), "ca.pem", ca)}).Changed()
	require.Len(t, bucket.Keys(), 1)
}
