package integration

import (
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"etcdops/internal/store"
	"etcdops/tests/lab"
)

func unfinished(t *testing.T, places ...place) (all []store.Unfinished) {
	for _, p := range places {
		found, err := p.store.Unfinished(t.Context())
		require.NoError(t, err)
		all = append(all, found...)
	}
	return all
}

func TestABadStream(t *testing.T) {
	t.Parallel()
	e, server := startEtcd(t, 1, 2), lab.StartS3(t, "versitygw")
	e.Members[0].Fill(14)
	for cause, harm := range map[string]lab.Harm{"EOF": lab.Cut, "nothing moved": lab.Stall, "checksum": lab.Flip} {
		local, remote := localPlace(t), s3Place(t, server.NewBucket(t, false))
		job := local.args.With(remote.args, keepOne, args{"timeout": 3})
		first, second := e.Members[0].Through(12_000_000, harm), e.Members[1].Through(1_000_000, lab.Cut)

		served := save(t, job, args{"endpoints": first}).Changed().Warned(cause)
		require.Equal(t, e.Members[1].ClientURL, served.Get("endpoint").Str)
		save(t, job, args{"endpoints": []string{first, second}}).Refused("no member served", cause)
		require.Equal(t, served.Files("snapshots"), append(local.files(), remote.files()...))
		require.Empty(t, unfinished(t, local, remote))
		require.Len(t, info(t, local.args, remote.args, args{"verify": true}).Strings("snapshots.#.sha256"), 2)
	}

	slow := e.Members[0].Through(1_000_000, func(to io.Writer, from io.Reader) {
		for range 8 {
			time.Sleep(500 * time.Millisecond)
			_, _ = io.CopyN(to, from, 100_000)
		}
		_, _ = io.Copy(to, from)
	})
	require.Equal(t, slow, save(t, localPlace(t).args, args{"endpoints": slow, "timeout": 3}).Changed().Get("endpoint").Str)
}

func TestAKilledSnapshotIsCleanedUp(t *testing.T) {
	t.Parallel()
	e, local := startEtcd(t), localPlace(t)
	remote := s3Place(t, lab.StartS3(t, "versitygw").NewBucket(t, false))
	e.Members[0].Fill(16)
	job := e.Connection().With(local.args, remote.args, args{"cluster": "lab"})
	stuck := lab.Command(t, "etcd_snapshot", job.With(args{"endpoints": e.Members[0].Through(15_000_000, lab.Stall), "timeout": "10m"}))
	require.NoError(t, stuck.Start())
	t.Cleanup(func() { _ = stuck.Process.Kill() })
	require.Eventually(t, func() bool { return len(unfinished(t, local, remote)) == 2 }, time.Minute, 50*time.Millisecond)

	save(t, job).Changed()
	require.Len(t, unfinished(t, local, remote), 2, "a run that is still going on")
	require.NoError(t, stuck.Process.Kill())
	_ = stuck.Wait()
	save(t, job, args{"cluster": "other"}).Changed()
	require.Len(t, unfinished(t, local, remote), 2, "another cluster's")
	save(t, job).Changed()
	require.Empty(t, unfinished(t, local, remote))
	require.Len(t, local.files(), 3)
}

func metric(t *testing.T, file, name, kind string) string {
	match := regexp.MustCompile(fmt.Sprintf(`(?m)^etcdops_snapshot_%s\{name="etcd-snapshot",store=%q\} (.*)$`, name, kind)).FindSubmatch(lab.ReadFile(t, file))
	require.NotNil(t, match, name)
	return string(match[1])
}

func TestOneStoreFails(t *testing.T) {
	t.Parallel()
	e, local, server := startEtcd(t), localPlace(t), lab.StartS3(t, "versitygw")
	bucket, metrics := server.NewBucket(t, false), filepath.Join(t.TempDir(), "etcd.prom")
	job := e.Connection().With(local.args, bucket.Args(), args{"metrics_file": metrics, "timeout": 3})
	e.Members[0].Fill(9)
	save(t, job).Changed()
	size := save(t, job).Changed().Get("snapshots.1.size").Raw
	success := metric(t, metrics, "last_success_timestamp_seconds", "s3")
	isPut := func(r *http.Request) bool { return r.Method == http.MethodPut }

	for want, broken := range map[string]args{
		"s3:PutObject":       bucket.Behind(lab.Refuse(403, "AccessDenied", isPut)),
		"(timeout)":          bucket.Behind(lab.Hang(isPut)),
		"connection refused": {"s3_endpoint": "http://127.0.0.1:1"},
		"go together":        {"s3_secret_key": nil},
	} {
		result := save(t, job, keepOne, broken).FailedHalfway("the s3 store got no snapshot", want)
		require.Equal(t, result.Files("snapshots"), local.files())
		require.Len(t, bucket.Keys(), 2)
		require.Equal(t, []string{"1", "0", success, size}, []string{
			metric(t, metrics, "last_attempt_success", "local"), metric(t, metrics, "last_attempt_success", "s3"),
			metric(t, metrics, "last_success_timestamp_seconds", "s3"), metric(t, metrics, "size_bytes", "s3"),
		})
	}
	save(t, job, keepOne, bucket.Behind(lab.Refuse(403, "AccessDenied", isDelete))).FailedHalfway("was not pruned", "s3:DeleteObject")
	require.Equal(t, "1", metric(t, metrics, "prune_failed", "s3"))

	mounts := lab.NewMounts(t)
	small := job.With(args{"dir": mounts.Disk("14m"), "cluster": "lab"}, keepOne)
	earlier := mounts.Call("etcd_snapshot", small).Changed().Files("snapshots")[:1]
	result := mounts.Call("etcd_snapshot", small).FailedHalfway("the local store got no snapshot", "no space left")
	require.Equal(t, result.Files("snapshots"), bucket.Keys())
	require.Equal(t, earlier, lab.Files(t, mounts.Outside(small["dir"].(string))))

	e.Members[0].Kill()
	save(t, job, args{"name": "odd \"name\"\\\nforged 1"}).Refused("no etcd endpoint answers")
	check := exec.Command(lab.Tool(t, "promtool", "promtool"), "check", "metrics")
	check.Stdin = strings.NewReader(string(lab.ReadFile(t, metrics)))
	out, err := check.CombinedOutput()
	require.NoError(t, err, string(out))
	require.Contains(t, string(lab.ReadFile(t, metrics)), `last_success_timestamp_seconds{name="odd \"name\"\\\nforged 1",store="s3"} 0`)
	require.Equal(t, "1", metric(t, metrics, "last_attempt_success", "s3"), "another series' samples")
	save(t, job, args{"metrics_file": lab.WriteFile(t, t.TempDir(), "passwd", []byte("root:x:0:0\n"))}).Refused("something else")
}

func TestASnapshotWithoutQuorum(t *testing.T) {
	t.Parallel()
	e, p := startEtcd(t, 1, 2, 3), localPlace(t)
	job := e.Connection().With(p.args, keepOne)
	e.Members[2].Lead()
	e.Members[0].Kill()
	good := save(t, job).Changed().Get("snapshots.0.path").Str
	e.Members[1].Kill()
	job["timeout"] = 2
	save(t, job).Refused("no quorum", "allow_stale")
	for range 2 {
		stale := save(t, job, args{"allow_stale": true}).Changed().Warned("no quorum")
		require.Equal(t, `[true,"etcd-snapshot-stale",[]]`, stale.Get("[stale,snapshots.0.name,deleted]").Raw)
	}
	require.Len(t, p.files(), 3)
	require.Equal(t, good, info(t, p.args).Get("latest.path").Str)
}

func TestAlertRules(t *testing.T) {
	t.Parallel()
	promtool := lab.Tool(t, "promtool", "promtool")
	require.Contains(t, run(t, "", promtool, "check", "rules", filepath.Join(lab.Root(), "roles/etcd_snapshot/files/alerts.yml")), "SUCCESS")
	require.Contains(t, run(t, "", promtool, "test", "rules", "testdata/alerts_test.yml"), "SUCCESS")
}
