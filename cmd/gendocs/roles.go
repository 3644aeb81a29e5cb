package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"etcdops/internal/module"
	"etcdops/internal/modules/all"
)

// A role's file asks for a module's options between two such lines:
//
//	# BEGIN generated <specs|names> of <module> as <prefix>[ except <option>,…]
//	# END generated
var region = regexp.MustCompile(`(?ms)^( *)(# BEGIN generated (specs|names) of (\w+) as (\w+)(?: except ([\w,]+))?\n).*?^( *# END generated\n)`)

func addRoleFiles(files map[string]string) error {
	paths, _ := filepath.Glob("roles/*/*/*.yml")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		files[path] = region.ReplaceAllStringFunc(string(text), func(old string) string {
			part := region.FindStringSubmatch(old)
			indent, begin, kind, name, prefix, except, end := part[1], part[2], part[3], part[4], part[5], part[6], part[7]
			at := slices.IndexFunc(all.Modules, func(d module.Definition) bool { return d.Name == name })
			if at < 0 {
				err = fmt.Errorf("%s names the unknown module %s", path, name)
				return old
			}
			var body strings.Builder
			for line := range strings.Lines(roleOptions(all.Modules[at], kind, prefix, strings.Split(except, ","))) {
				body.WriteString(indent + line)
			}
			return indent + begin + body.String() + end
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func roleOptions(definition module.Definition, kind, prefix string, except []string) string {
	specs := mapping{}
	var names []string
	for _, o := range optionsOf(definition) {
		if slices.Contains(except, o.Name) {
			continue
		}
		entry := describeOption(o)
		// Ansible would refuse "" for these, which the module takes for unset. It checks them itself.
		if o.Type == "int" || o.Type == "bool" || o.Type == "dict" {
			entry["type"] = "raw"
		}
		delete(entry, "choices")
		if o.Choices != nil {
			entry["description"] = fmt.Sprintf("%s One of %s.", entry["description"], strings.Join(o.Choices, ", "))
		}
		if o.DefaultText != "" {
			entry["description"] = fmt.Sprintf("%s By default %s.", entry["description"], o.DefaultText)
		}
		// A sentence a line keeps within ansible-lint's limit.
		entry["description"] = strings.Split(strings.ReplaceAll(entry["description"].(string), ". ", ".\n"), "\n")
		specs[prefix+o.Name], names = entry, append(names, o.Name)
	}
	if kind == "names" {
		return toYAML(names)
	}
	return toYAML(specs)
}
