// Package proptest runs property tests with a fixed seed, so that a run can be repeated.
package proptest

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check. Pass -rapid.seed to try other cases.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("2379")
		_ = flag.Set("rapid.checks", "500")
	}
	rapid.Check(t, property)
}
