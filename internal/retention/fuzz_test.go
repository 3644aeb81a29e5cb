package retention

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"etcdops/internal/snapshot"
)

func FuzzPolicies(f *testing.F) {
	for _, text := range []string{"2", "last=5, daily=7,within=1d12h,", "within=0.5", "hourly=3.0", "weekly=-1", "monthly=9223372036854775807"} {
		f.Add(text)
	}
	now := time.Unix(2e9, 0)
	snapshots := []snapshot.Snapshot{{Entry: "old", Time: now.AddDate(-1, 0, 0)}, {Entry: "new", Time: now}}
	f.Fuzz(func(t *testing.T, text string) {
		policy, err := ParsePolicy(text)
		if err != nil {
			require.False(t, policy.IsSet())
			return
		}
		var rules []string
		for name, count := range map[string]int64{"last": policy.Last, "hourly": policy.Hourly, "daily": policy.Daily, "weekly": policy.Weekly, "monthly": policy.Monthly} {
			if count != 0 {
				rules = append(rules, fmt.Sprint(name, "=", count))
			}
		}
		if policy.Within != 0 {
			rules = append(rules, "within=1")
			require.Positive(t, policy.Within)
		}
		_, err = ParsePolicy(strings.Join(rules, ","))
		require.NoError(t, err, "what it accepts has a rule, and none below one")
		newest := Decide(Rules{Policy: policy}, snapshots, now)[0]
		require.Equal(t, Keep, newest.Action)
		require.NotEqual(t, "the newest", newest.Reason, "a rule keeps it, and not only the safety net")
	})
}
