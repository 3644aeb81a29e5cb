// Command robustness runs random operations under faults against real hosts, and checks the invariants after each.
// Each seed gets a world of its own, inside tests/hosts/enter.sh. docs/guarantees.md describes what it proves.
package main

import (
	"runtime"

	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"

	"etcdops/tests/lab"
)

func main() {
	first := pflag.Uint64("seed", 1, "The first seed.")
	steps := pflag.Int("steps", 50, "The operations for each seed.")
	faulted := pflag.Int("faulted", 0, "Take further seeds until so many operations have met a fault.")
	script := pflag.String("script", "", "Instead of random steps, these: operation[/fault[/before|fraction of its time]],…")
	parallel := pflag.Int("parallel", 2*runtime.NumCPU(), "How many worlds run at once.")
	proofs := pflag.Bool("proofs", false, "Also run the regressions, and see that each broken product is caught.")
	inside := pflag.String("inside", "", "Be one world, and test this executable.")
	pflag.Parse()
	lab.Program(func(t *lab.Session) {
		if *inside != "" {
			live(newWorld(t, *first, *inside), *steps, *script)
			return
		}
		s := &supervisor{t: t, product: build(t, nil), counts: map[[2]string]int{}}
		var worlds errgroup.Group
		worlds.SetLimit(*parallel)
		if *proofs {
			s.prove(&worlds)
		}
		for seed := *first; seed == *first || s.wantsMore(*faulted); seed++ {
			worlds.Go(func() error {
				if seed == *first || s.wantsMore(*faulted) { // the count may have been reached while this waited
					s.expect(trial{seed: seed, steps: *steps, script: *script}, s.product, "")
				}
				return nil
			})
		}
		_ = worlds.Wait() // the supervisor has the failures
		s.report()
	})
}
