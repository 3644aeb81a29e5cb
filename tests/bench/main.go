// Command bench measures each job beside its peer, in one run, and prints the ratios.
// It runs inside tests/hosts/enter.sh. Its arguments name the groups to run; by default all.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"

	"etcdops/tests/lab"
)

var groups = []struct {
	name string
	run  func(*bench)
}{
	{"lookup", lookUp},
	{"leader", leaderRemoval},
	{"prune", pruneScaling},
	{"prune-s3", pruneOnS3},
	{"ansible", ansibleTasks},
	{"save", save},
	{"move", move},
	{"restore", restore},
	{"large", tenfold},
}

func main() {
	lab.Program(func(t *lab.Session) {
		b := &bench{t: t, table: tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)}
		fmt.Fprintln(b.table, "WORK\tOURS\tPEER\tRATIO\tSPREAD\tTARGET\tOUR PEAK\tPEER'S PEAK\tTHE PEER")
		for _, group := range groups {
			if len(os.Args) == 1 || slices.Contains(os.Args[1:], group.name) {
				group.run(b)
			}
		}
		lab.Must(t, b.table.Flush())
	})
}

type bench struct {
	t      *lab.Session
	table  *tabwriter.Writer
	shared *lab.Etcd
}

// sample is one measurement. peak is in bytes, or 0 where it means nothing.
type sample struct {
	took time.Duration
	peak int64
}

// inLine is the target for ten times the work, against ten times the time.
const inLine = 1.2

type row struct {
	work, peerName string
	target         float64
	rounds         int
	ours, peer     func() sample
}

// compare takes turns, after one round to warm up, and reports the medians and the range of the rounds' ratios.
func (b *bench) compare(r row) {
	fmt.Fprintln(os.Stderr, "Measuring:", r.work)
	var ours, peer []time.Duration
	var ratios []float64
	var ourPeak, peerPeak int64
	for round := range r.rounds + 1 {
		mine, theirs := r.ours(), r.peer()
		if ourPeak, peerPeak = max(ourPeak, mine.peak), max(peerPeak, theirs.peak); round > 0 {
			ours, peer, ratios = append(ours, mine.took), append(peer, theirs.took), append(ratios, mine.took.Seconds()/theirs.took.Seconds())
		}
	}
	slices.Sort(ours)
	slices.Sort(peer)
	slices.Sort(ratios)
	middle, verdict := r.rounds/2, "met"
	if ratios[middle] > r.target {
		verdict = "MISSED"
	}
	fmt.Fprintf(b.table, "%s\t%.3f s\t%.3f s\t%.3f\t%.3f-%.3f\t%g %s\t%s\t%s\t%s\n", r.work, ours[middle].Seconds(), peer[middle].Seconds(),
		ratios[middle], ratios[0], ratios[r.rounds-1], r.target, verdict, megabytes(ourPeak), megabytes(peerPeak), r.peerName)
}

func megabytes(bytes int64) string {
	if bytes == 0 {
		return "-"
	}
	return fmt.Sprintf("%d MB", bytes/1e6)
}

// measure times commands that run in turn, from a disk with nothing left to write.
func (b *bench) measure(commands ...*exec.Cmd) (total sample) {
	syscall.Sync()
	for _, command := range commands {
		// GNU time reports the peak. The kernel's figure for our own child would include this process's memory.
		var stderr strings.Builder
		timed := exec.Command("time", append([]string{"--format=peak %M"}, command.Args...)...)
		timed.Stdin, timed.Env, timed.Dir, timed.Stderr = command.Stdin, command.Env, command.Dir, &stderr
		start := time.Now()
		if out, err := timed.Output(); err != nil {
			b.t.Fatalf("%v: %v\n%.3000s\n%s", command.Args, err, out, &stderr)
		}
		total.took += time.Since(start)
		var kibibytes int64
		_, _ = fmt.Sscanf(stderr.String()[strings.LastIndex(stderr.String(), "peak "):], "peak %d", &kibibytes)
		total.peak = max(total.peak, kibibytes<<10)
	}
	return total
}

func (b *bench) module(name string, args lab.Args) sample {
	return b.measure(lab.Command(b.t, name, args))
}

func (b *bench) run(program string, args ...string) { b.measure(exec.Command(program, args...)) }
