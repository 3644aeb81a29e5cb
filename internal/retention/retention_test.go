package retention

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"etcdops/internal/proptest"
	"etcdops/internal/snapshot"
	"etcdops/internal/units"
)

var now = time.Date(2027, 1, 6, 12, 0, 0, 0, time.UTC)

func with(action Action, decisions []Decision) []string {
	names := []string{}
	for _, d := range decisions {
		if d.Action == action {
			names = append(names, d.Entry)
		}
	}
	return names
}

func TestPolicies(t *testing.T) {
	for text, want := range map[string]Policy{
		"2": {Last: 2}, "last=5, daily = 7": {Last: 5, Daily: 7},
		"hourly=24,weekly=4,monthly=6,within=48h": {Hourly: 24, Weekly: 4, Monthly: 6, Within: 48 * time.Hour},
	} {
		got, err := ParsePolicy(text)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
	for _, text := range []string{"", "0", "-1", "1.5", "true", "last=5,daily=0", "within=0", "yearly=1", "last=1,last=2", "last=", "5,daily=1"} {
		_, err := ParsePolicy(text)
		require.Error(t, err, text)
	}
}

func TestCalendarRules(t *testing.T) {
	var snapshots []snapshot.Snapshot
	for _, name := range []string{"2027-01-04 00:00", "2027-01-03 23:59", "2027-01-03 23:00", "2027-01-03 22:00", "2026-12-28 00:00", "2026-12-27 10:00", "2026-06-01 10:00"} {
		taken, err := time.Parse("2006-01-02 15:04", name)
		require.NoError(t, err)
		snapshots = append(snapshots, snapshot.Snapshot{Entry: name, Time: taken})
	}
	for policy, places := range map[Policy][]int{
		{Hourly: 3}: {0, 1, 3}, {Daily: 3}: {0, 1, 4}, {Weekly: 3}: {0, 1, 5}, {Monthly: 3}: {0, 4, 6},
		{Within: time.Hour}: {0, 1, 2}, {Last: 2, Monthly: 2}: {0, 1, 4},
	} {
		var want []string
		for _, place := range places {
			want = append(want, snapshots[place].Entry)
		}
		require.Equal(t, want, with(Keep, Decide(Rules{Policy: policy}, snapshots, now)), policy)
	}
}

func TestNodes(t *testing.T) {
	aged := func(node string, days int) snapshot.Snapshot {
		return snapshot.Snapshot{Entry: fmt.Sprint(node, days), Node: node, Time: now.AddDate(0, 0, -days)}
	}
	snapshots := []snapshot.Snapshot{aged("a", 30), aged("a", 31), aged("b", 37), aged("retired", 38), aged("", 90), aged("", 91)}
	rules := Rules{Policy: Policy{Last: 1}, PerNode: true, RetiredAfter: 7 * units.Day}
	require.Equal(t, []string{"a30", "b37", "90"}, with(Keep, Decide(rules, snapshots, now)))
}

func drawStore(t *rapid.T) (Rules, []snapshot.Snapshot) {
	count := rapid.Int64Range(0, 4)
	policy := Policy{count.Draw(t, "last"), count.Draw(t, "hourly"), count.Draw(t, "daily"), count.Draw(t, "weekly"), count.Draw(t, "monthly"),
		time.Duration(count.Draw(t, "within")) * units.Day}
	snapshots := make([]snapshot.Snapshot, rapid.IntRange(0, 40).Draw(t, "count"))
	for i := range snapshots {
		snapshots[i] = snapshot.Snapshot{
			Entry: fmt.Sprint(i), Node: rapid.SampledFrom([]string{"", "a", "b"}).Draw(t, "node"), Problem: "flawed",
			Time:      now.Add(-time.Duration(rapid.IntRange(-3, 6000).Draw(t, "age")) * 20 * time.Minute),
			Condition: rapid.SampledFrom([]snapshot.Condition{snapshot.Good, snapshot.Good, snapshot.Damaged, snapshot.Doubtful}).Draw(t, "condition"),
		}
	}
	return Rules{policy, rapid.Bool().Draw(t, "per node"), 7 * units.Day}, snapshots
}

func TestWhatAlwaysHolds(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		rules, snapshots := drawStore(t)
		decisions := Decide(rules, snapshots, now)
		require.Len(t, decisions, len(snapshots))
		require.Equal(t, decisions, Decide(rules, rapid.Permutation(snapshots).Draw(t, "order"), now), "the order of a listing matters")

		var remaining, usable []snapshot.Snapshot
		for _, d := range decisions {
			require.NotEmpty(t, d.Reason)
			if d.IsUsable(now) {
				usable = append(usable, d.Snapshot)
			}
			switch {
			case d.IsAhead(now), d.Condition == snapshot.Doubtful, len(usable) == 0:
				require.Equal(t, Leave, d.Action)
			case d.Condition == snapshot.Damaged:
				require.NotEqual(t, Keep, d.Action)
			case len(usable) == 1:
				require.Equal(t, Keep, d.Action, "the newest good snapshot")
			}
			if d.Action != Delete {
				remaining = append(remaining, d.Snapshot)
			}
		}
		kept := with(Keep, decisions)
		require.Empty(t, with(Delete, Decide(rules, remaining, now)), "a second run deletes more")
		require.Equal(t, kept, with(Keep, Decide(rules, usable, now.AddDate(1, 0, 0))), "flawed snapshots or an outage change what is kept")
		if !rules.PerNode {
			require.GreaterOrEqual(t, len(kept), min(int(rules.Policy.Last), len(usable)))
			for i := range usable {
				usable[i].Node = "renamed"
			}
			require.Equal(t, kept, with(Keep, Decide(rules, slices.Clone(usable), now)), "a node's name matters")
		}
	})
}

func TestScope(t *testing.T) {
	ours, theirs := snapshot.Snapshot{Cluster: "a", Name: snapshot.Scheduled}, snapshot.Snapshot{Cluster: "b", Name: snapshot.Scheduled}
	unmarked, manual := snapshot.Snapshot{}, snapshot.Snapshot{Cluster: "a", Name: snapshot.OnDemand}
	for scope, want := range map[Scope][4]bool{
		{Cluster: "a"}: {true}, {Cluster: "a", IncludeUnmarked: true}: {true, false, true},
		{Cluster: "a", IncludeUnmarked: true, Series: snapshot.OnDemand}: {3: true}, {AnySeries: true}: {true, true, true, true},
	} {
		for i, s := range []snapshot.Snapshot{ours, theirs, unmarked, manual} {
			require.Equal(t, want[i], scope.Excludes(s) == "", "%+v %+v", scope, s)
		}
	}
	require.ErrorContains(t, Scope{}.CheckOwners([]snapshot.Snapshot{ours, unmarked}), "(unmarked), a")
	require.NoError(t, Scope{}.CheckOwners([]snapshot.Snapshot{ours, manual}))
}
