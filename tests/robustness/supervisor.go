package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"etcdops/tests/lab"
)

// trial is what one world goes through.
type trial struct {
	seed   uint64
	steps  int
	script string
}

func (t trial) flags() []string {
	if t.script != "" {
		return []string{fmt.Sprint("--seed=", t.seed), "--script=" + t.script}
	}
	return []string{fmt.Sprint("--seed=", t.seed), fmt.Sprint("--steps=", t.steps)}
}

// supervisor starts worlds, and counts what happened in them.
type supervisor struct {
	t       *lab.Session
	product string

	mutex sync.Mutex
	// counts has the steps that passed, by operation and fault.
	counts   map[[2]string]int
	failures int
}

var passedLine = regexp.MustCompile(`(?m)^passed (\S+) (\S+)$`)

// expect runs a trial that must break the invariant or, for "", pass.
func (s *supervisor) expect(t trial, product string, broken invariant) {
	self, err := os.Executable()
	lab.Must(s.t, err)
	var out bytes.Buffer
	world := exec.Command(filepath.Join(lab.Root(), "tests/hosts/enter.sh"), append([]string{self, "--inside=" + product}, t.flags()...)...)
	world.Stdout, world.Stderr = &out, &out
	started := time.Now()
	err = s.t.Run(world)

	s.mutex.Lock()
	defer s.mutex.Unlock()
	name := strings.Join(t.flags(), " ")
	switch {
	case broken != "" && err != nil && strings.Contains(out.String(), broken.heading()):
		fmt.Printf("caught: %s\n", broken)
	case broken != "":
		s.failures++
		fmt.Printf("%s\nFAILED: a product that breaks %q was not caught by %s\n", &out, broken, name)
	case err != nil:
		s.failures++
		fmt.Printf("%s\nFAILED: repeat it with make robustness ROBUSTNESS='%s'\n", passedLine.ReplaceAll(out.Bytes(), nil), name)
	default:
		for _, step := range passedLine.FindAllStringSubmatch(out.String(), -1) {
			s.counts[[2]string{step[1], step[2]}]++
		}
		fmt.Printf("passed: %s, in %.0f s\n", name, time.Since(started).Seconds())
	}
}

func (s *supervisor) faulted() (sum int) {
	for step, count := range s.counts {
		if step[1] != noFault {
			sum += count
		}
	}
	return sum
}

// mostFailures ends a long run that keeps failing.
const mostFailures = 5

func (s *supervisor) wantsMore(faulted int) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.faulted() < faulted && s.failures < mostFailures
}

func (s *supervisor) report() {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	names := slices.Sorted(maps.Keys(operations))
	fmt.Fprintln(table, "FAULT\t"+strings.Join(names, "\t"))
	for _, fault := range append(slices.Sorted(maps.Keys(faults)), noFault) {
		fmt.Fprint(table, fault)
		for _, name := range names {
			fmt.Fprintf(table, "\t%d", s.counts[[2]string{name, fault}])
		}
		fmt.Fprintln(table)
	}
	lab.Must(s.t, table.Flush())
	if fmt.Printf("%d operations met a fault, and kept every invariant.\n", s.faulted()); s.failures > 0 {
		s.t.Fatalf("%d worlds failed.", s.failures)
	}
}
