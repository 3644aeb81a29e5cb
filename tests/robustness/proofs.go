package main

import (
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"etcdops/tests/lab"
)

// regressions are the failures that the suite has found and that need its hosts. The others are integration tests.
var regressions = []trial{
	// Killed between the end of the hold and the start, a move left etcd stopped, and its rerun saw nothing to do.
	{seed: 1, script: "move/kill-at-systemctl/0.2,move/kill-at-systemctl/0.3"},
}

// mutation breaks the product's source, so that the script must find the invariant broken.
type mutation struct {
	breaks         invariant
	script         string
	file, old, new string
}

var mutations = []mutation{
	{writesSurvive, "defrag", "internal/ops/defrag/defrag.go", "defer cancel()",
		`defer cancel(); _, _ = pb.NewKVClient(conn.ActiveConnection()).DeleteRange(ctx, &pb.DeleteRangeRequest{Key: []byte("/w"), RangeEnd: []byte("/x")})`},
	{quorumHolds, "move/hang-member/before", "internal/member/quorum.go", "len(rest) < Quorum(len(voters)) {", "len(rest) < 0 {"},
	{snapshotRestores, "save", "internal/ops/save/transfer.go", "upload.Write(p)", "upload.Write(p[:len(p)/2])"},
	{othersUntouched, "prune", "internal/retention/scope.go", `s.Cluster != "" && s.Cluster != sc.Cluster`, "false"},
	{rerunConverges, "restore", "internal/ops/restore/restore.go", "if r.Force || !m.isFor(r.Identity) {", "if true {"},
	{checkPredicts, "prune", "internal/ops/prune/prune.go", "if !t.Check && len(due) > 0 {", "if len(due) > 0 {"},
	{secretsStayHidden, "save/s3-denying/before", "internal/secret/secret.go", "ReplaceAll(text, value, Mask)", "ReplaceAll(text, value, value)"},
}

// build compiles the executable that the collection ships. A mutation is laid over the source, which stays as it is.
func build(t *lab.Session, m *mutation) string {
	dir, replaced := t.TempDir(), lab.Args{}
	if m != nil {
		path := filepath.Join(lab.Root(), m.file)
		source := string(lab.ReadFile(t, path))
		if strings.Count(source, m.old) != 1 {
			t.Fatalf("%s no longer has %q once: bring the mutation up to date", m.file, m.old)
		}
		replaced[path] = lab.WriteFile(t, dir, "mutated.go", []byte(strings.Replace(source, m.old, m.new, 1)))
	}
	overlay := lab.WriteFile(t, dir, "overlay.json", lab.Args{"Replace": replaced}.JSON())
	if out, err := exec.Command("go", "build", "-overlay", overlay, "-ldflags=-s -w", "-o", dir, "etcdops/cmd/etcdops").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return filepath.Join(dir, "etcdops")
}

// prove builds all first, since a compiler would starve the worlds.
func (s *supervisor) prove(worlds *errgroup.Group) {
	var products []string
	for _, m := range mutations {
		products = append(products, build(s.t, &m))
	}
	for i, m := range mutations {
		worlds.Go(func() error { s.expect(trial{seed: 1, script: m.script}, products[i], m.breaks); return nil })
	}
	for _, regression := range regressions {
		worlds.Go(func() error { s.expect(regression, s.product, ""); return nil })
	}
}
