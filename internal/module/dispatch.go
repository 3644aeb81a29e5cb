package module

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"etcdops/internal/version"
)

// Dispatch is the main function of an executable that holds several modules. It runs the one that its first argument names.
func Dispatch(definitions ...Definition) {
	// The launcher turns the collector off for the start-up, where a run of it would show in a short task's time.
	if os.Getenv("GOGC") == "off" {
		debug.SetGCPercent(100)
		_ = os.Unsetenv("GOGC")
	}
	exitIfNamed(definitions)
	name := strings.Join(os.Args[1:], " ")
	if name == "--version" {
		fmt.Println("etcdops", version.Number)
		return
	}
	fmt.Fprintf(os.Stderr, "Usage: %s MODULE [flags]\n\nModules:\n", filepath.Base(os.Args[0]))
	for _, definition := range definitions {
		fmt.Fprintf(os.Stderr, "  %-20s %s\n", definition.Name, definition.Summary)
	}
	if name != "--help" {
		os.Exit(1)
	}
}

func exitIfNamed(definitions []Definition) {
	for _, definition := range definitions {
		if len(os.Args) > 1 && definition.Name == os.Args[1] {
			Exit(definition, os.Args[2:])
		}
	}
}
