package recovery

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"etcdops/internal/proptest"
)

func report(host string, f Findings) Report {
	f.MemberName, f.PeerURLs, f.Found = host, []string{"https://" + host + ":2380"}, f.SHA256 != ""
	return Report{Findings: f, Host: host}
}

func TestChoose(t *testing.T) {
	older := report("a", Findings{OwnRevision: 9, Src: "/b/old", SHA256: "1", Time: "2026-01-01T00:00:00Z"})
	newer := report("b", Findings{OwnRevision: 5, Src: "/b/new", SHA256: "2", Time: "2026-01-02T00:00:00Z"})
	onS3, serving := report("b", Findings{Src: "s3://b/k", SHA256: "3"}), report("b", Findings{OwnRevision: 10, HasQuorum: true})
	both := []string{"a", "b"}
	for name, c := range map[string]struct {
		request Request
		want    Choice
		refusal string
	}{
		"the newest":        {request: Request{Src: Latest, Surveys: []Report{older, newer}}, want: Choice{Sender: "b", Src: "/b/new", SHA256: "2", Lacking: []string{"a"}, CopyName: "new"}},
		"one host's":        {request: Request{Src: "/b/x", SrcHost: "a", Surveys: []Report{older, newer}}, want: Choice{Sender: "a", Src: "/b/old", SHA256: "1", Lacking: []string{"b"}, CopyName: "old"}},
		"S3 needs no copy":  {request: Request{Src: Latest, Surveys: []Report{onS3}}, want: Choice{Sender: "b", Src: "s3://b/k", SHA256: "3", Lacking: []string{"a"}}},
		"the controller's":  {request: Request{Src: "/c/file", IsOnController: true}, want: Choice{Src: "/c/file", Lacking: both, CopyName: "file"}},
		"quorum":            {request: Request{Src: Survivor, Surveys: []Report{serving}}, want: Choice{HasQuorum: true}},
		"forced":            {request: Request{Src: Survivor, Force: true, Surveys: []Report{report("a", Findings{OwnRevision: 9}), serving}}, want: Choice{Sender: "b", Lacking: both, CopyName: "survivor-b"}},
		"two files":         {request: Request{Src: "/b/x", Surveys: []Report{older, newer}}, refusal: "etcd_restore_src_host"},
		"no survivor":       {request: Request{Src: Survivor, Surveys: []Report{report("a", Findings{})}}, refusal: "no host has data"},
		"latest is no file": {request: Request{Src: Latest, IsOnController: true}, refusal: "neither a host nor"},
	} {
		c.request.Targets = both
		got, err := c.request.Choose()
		require.Equal(t, c.want, got, name)
		if c.refusal != "" {
			require.ErrorContains(t, err, c.refusal, name)
		} else {
			require.NoError(t, err, name)
		}
	}
}

func TestSettleRefusesWhatCannotFormACluster(t *testing.T) {
	r, a, b := Request{Targets: []string{"a", "b"}}, report("a", Findings{SHA256: "1"}), report("b", Findings{SHA256: "2"})
	_, err := r.Settle([]Report{a, b})
	require.ErrorContains(t, err, "b has not verified")
	b.SHA256, b.PeerURLs = "1", a.PeerURLs
	_, err = r.Settle([]Report{a, b})
	require.ErrorContains(t, err, "a and b are both configured as https://a:2380")
}

func TestARunThatGoesOnKeepsItsPlanAndNoRevisionGoesBack(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		var r Request
		revisions, taken := rapid.SliceOfN(rapid.Int64Range(0, 5*margin), 1, 5).Draw(t, "revisions"), rapid.Int64Range(1, 5*margin).Draw(t, "taken")
		for i, revision := range revisions {
			r.Targets = append(r.Targets, fmt.Sprint("host", i))
			r.Surveys = append(r.Surveys, report(r.Targets[i], Findings{OwnRevision: revision, SHA256: "1", Revision: taken}))
		}
		first, err := r.Settle(r.Surveys)
		require.NoError(t, err)
		require.True(t, first.Needed)
		done := rapid.IntRange(1, len(revisions)).Draw(t, "done")
		for i, revision := range revisions {
			require.GreaterOrEqual(t, taken+first.Bump, revision+margin)
			if i < done {
				r.Surveys[i].OwnRevision, r.Surveys[i].Restored = taken+first.Bump, &Earlier{first.InitialCluster, first.Bump}
			}
		}
		second, err := r.Settle(rapid.Permutation(r.Surveys).Draw(t, "order"))
		require.NoError(t, err)
		require.Equal(t, []any{first.InitialCluster, first.Bump, done < len(revisions)}, []any{second.InitialCluster, second.Bump, second.Needed})
	})
}
