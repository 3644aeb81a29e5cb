// Command gendocs writes all that is derived from the modules' declarations. Run it from the repository's root.
package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"etcdops/internal/modules/all"
)

func main() {
	check := pflag.Bool("check", false, "Write nothing, and fail if a file is stale.")
	pflag.Parse()
	if err := run(*check); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(check bool) error {
	files := map[string]string{"meta/runtime.yml": runtimeFile(all.Modules)}
	for _, definition := range all.Modules {
		page := newPage(definition)
		files["library/"+definition.Name+".yml"] = page.sidecar()
		files["plugins/modules/"+definition.Name+".py"] = page.stub()
	}
	if err := addRoleFiles(files); err != nil {
		return err
	}
	var problems error
	for _, pattern := range []string{"library/*.yml", "plugins/modules/*.py"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if files[path] == "" {
				problems = errors.Join(problems, fmt.Errorf("%s belongs to no module: delete it", path))
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		switch current, _ := os.ReadFile(path); {
		case string(current) == files[path]:
		case check:
			problems = errors.Join(problems, fmt.Errorf("%s is stale: run `make docs`", path))
		default:
			problems = errors.Join(problems, os.WriteFile(path, []byte(files[path]), 0o644))
		}
	}
	return problems
}
