package main

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"etcdops/tests/lab"
)

// step is an operation, a fault, and when that strikes: before it, or after a fraction of its usual time.
type step struct {
	operation, fault string
	when             float64
}

const before = -1

func parseStep(text string) (step, error) {
	parts := strings.Split(text, "/")
	s := step{parts[0], noFault, before}
	if len(parts) > 1 {
		s.fault = parts[1]
	}
	var err error
	if len(parts) > 2 && parts[2] != "before" {
		s.when, err = strconv.ParseFloat(parts[2], 64)
	}
	if err != nil || operations[s.operation] == nil || (s.fault != noFault && faults[s.fault].strike == nil) {
		return s, fmt.Errorf("%q is not operation[/fault[/before|fraction]]", text)
	}
	return s, nil
}

// live takes a world through its script or, without one, through random steps.
func live(w *world, steps int, script string) {
	scripted := strings.FieldsFunc(script, func(r rune) bool { return r == ',' })
	w.stores.takeFirst()
	for w.step = 1; w.step <= cmp.Or(len(scripted), steps); w.step++ {
		w.random = rand.New(rand.NewPCG(w.seed, uint64(w.step)))
		var s step
		if script == "" {
			s.operation = pick(w, w.possible()...)
		} else {
			var err error
			s, err = parseStep(scripted[w.step-1])
			lab.Must(w.t, err)
		}
		job := operations[s.operation](w)
		if script == "" {
			s.fault, s.when = w.drawFault(s.operation, job)
		}
		if !w.take(s, job) {
			s.fault = noFault
		}
		fmt.Println("passed", s.operation, s.fault)
	}
	w.searchHostsForSecrets()
}

// drawFault leaves one step in ten alone.
func (w *world) drawFault(name string, job operation) (string, float64) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(faults)), func(name string) bool {
		return (faults[name].needsS3 && !job.usesS3) || (faults[name].needsSystemd && job.subject == nil && !job.stopsAll)
	})
	if name == "prune" { // it never speaks to etcd
		names = slices.DeleteFunc(names, func(name string) bool {
			return faults[name].harmsVictim && name != "cut-power" && name != "cut-network"
		})
	}
	fault, when := pick(w, append(names, "kill-module")...), w.random.Float64()
	switch {
	case w.random.IntN(10) == 0:
		return noFault, before
	case w.random.IntN(3) == 0 && !faults[fault].needsModule:
		return fault, before
	}
	return fault, pick(w, when, when*when) // much of a long operation is waiting, and the work comes early
}

// take runs one step, and reports whether its fault took effect.
func (w *world) take(s step, job operation) (faulted bool) {
	w.note("%s with fault %s at %.2f, among %v", s.operation, s.fault, s.when, w.voters)
	acknowledged := w.writer.soFar()
	if s.fault != noFault {
		faulted = w.suffer(s, job)
		w.checkStores(acknowledged)
		w.awaitRecovery(job)
	}
	if job.ready != nil {
		job.ready()
	}
	stopWatching := w.watchQuorum(job, nil, job.stopsAll)
	w.require(rerunConverges, (&controller{w: w}).all(job.calls, true))
	stopWatching()
	if w.voters = job.voters; job.done != nil {
		w.require(rerunConverges, job.done())
	}
	w.await(rerunConverges, w.checkMembers)
	for _, next := range job.again {
		if result := (&controller{w: w}).run(next, nil); !succeeded(result) || result.Get("changed").Bool() {
			w.require(rerunConverges, fmt.Errorf("%s does not come to rest on %s: %s", next.module, next.host, result.Get("msg").Str))
		}
	}
	w.require(rerunConverges, w.checkDataDirs())
	w.checkWrites()
	w.checkStores(acknowledged)
	return faulted
}

// usualTime is about what each operation takes on an idle machine. A seed's timing must not depend on an earlier step's.
var usualTime = map[string]time.Duration{
	"save": 250 * time.Millisecond, "prune": 100 * time.Millisecond, "remove": 300 * time.Millisecond, "join": 3 * time.Second,
	"defrag": 900 * time.Millisecond, "move": 2 * time.Second, "restore": 2500 * time.Millisecond,
}

// suffer runs the operation under its fault, checks quorum while that still lasts, and cures it.
func (w *world) suffer(s step, job operation) (faulted bool) {
	harm, at := faults[s.fault], scene{world: w, operation: job, controller: &controller{w: w}, when: s.when}
	switch runner := job.calls[0].host; {
	case s.fault == "fill-disk":
		at.victim = job.diskHost
	case !harm.harmsVictim:
	case s.operation == "prune":
		at.victim = runner
	case s.when == before:
		at.victim = pick(w, without(w.voters, runner)...)
	default:
		at.victim = pick(w, runner, cmp.Or(job.subject, runner), pick(w, w.voters...), pick(w, w.voters...))
	}
	// A member may crash of a full disk at any later time.
	excused := job.stopsAll || w.couldNotHoldQuorum(job, at.victim, s.when != before || s.fault == "fill-disk")
	var absent *host
	if harm.lasts {
		absent = at.victim
	}
	stopWatching := w.watchQuorum(job, absent, excused)

	struck := make(chan func() bool, 1)
	strike := func() {
		w.note("%s strikes %v", s.fault, at.victim)
		struck <- harm.strike(at)
	}
	var timer *time.Timer
	if s.when == before || harm.timesItself {
		strike()
	} else {
		timer = time.AfterFunc(time.Duration(s.when*float64(usualTime[s.operation])), strike)
	}
	failure := at.controller.all(job.calls, false)
	if stopWatching(); timer != nil && timer.Stop() {
		w.require(rerunConverges, failure)
		return false
	}
	cure := <-struck
	if !excused {
		w.await(quorumHolds, func() error { return w.checkServes(without(w.hosts, absent)) })
	}
	defer w.note("cured")
	return cure()
}
