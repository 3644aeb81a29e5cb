package main

import (
	"encoding"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"etcdops/internal/module"
	"etcdops/internal/option"
)

const notice = "# Generated from the Go declarations by `make docs`. Do not edit.\n"

type mapping = map[string]any

func toYAML(value any) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only maps, lists and scalars get here
	}
	return out.String()
}

func optionsOf(definition module.Definition) []*option.Option {
	var set option.Set
	definition.Declare(&set)
	return set.All()
}

// page is a module's ansible-doc page.
type page struct {
	documentation, returns mapping
	examples               string
}

func newPage(definition module.Definition) page {
	options := mapping{option.Bundle: mapping{
		"description": "Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.",
		"type":        "dict",
	}}
	for _, o := range optionsOf(definition) {
		entry := describeOption(o)
		if o.IsRequired {
			entry["required"] = true
		}
		if o.DefaultText != "" {
			entry["default"] = typedDefault(o)
		}
		options[o.Name] = entry
	}
	support := func(description string) mapping { return mapping{"description": description, "support": "full"} }
	return page{
		documentation: mapping{
			"module": definition.Name, "short_description": definition.Summary, "description": definition.Description,
			"author": "The etcdops maintainers", "options": options,
			"attributes": mapping{
				"check_mode": support("Predicts the changes and the refusals, and writes nothing."),
				"diff_mode":  support("Shows what changes."),
			},
			"notes": []string{
				"A duration is seconds, or a value such as 90s, 36h, 7d or 2w.",
				"The host must run Linux on amd64 or arm64. It needs no Python.",
			},
		},
		returns:  describeFields(reflect.TypeOf(definition.Result), true),
		examples: strings.TrimPrefix(definition.Examples, "\n"),
	}
}

func describeOption(o *option.Option) mapping {
	entry := mapping{"description": o.Help, "type": o.Type}
	if o.Env != "" {
		entry["description"] = o.Help + " It is never shown, and the environment variable " + o.Env + " gives it too."
	}
	if o.Elements != "" {
		entry["elements"] = o.Elements
	}
	if o.Choices != nil {
		entry["choices"] = o.Choices
	}
	return entry
}

func typedDefault(o *option.Option) any {
	if number, err := strconv.Atoi(o.DefaultText); err == nil && o.Type == "int" {
		return number
	}
	if o.Type == "bool" {
		return o.DefaultText == "true"
	}
	return o.DefaultText
}

func describeFields(result reflect.Type, isTop bool) mapping {
	fields := mapping{}
	for _, field := range module.Fields(result) {
		if field.Tag.Get("doc") == "" {
			panic(result.String() + "." + field.Name + " has no doc tag")
		}
		entry := mapping{"description": field.Tag.Get("doc")}
		kind, inner := ansibleType(field.Type)
		if entry["type"] = kind; kind == "list" {
			entry["elements"], inner = ansibleType(inner.Elem())
		}
		if inner.Kind() == reflect.Struct {
			entry["contains"] = describeFields(inner, false)
		}
		if isTop {
			entry["returned"] = map[bool]string{false: "success", true: "when it applies"}[field.Optional]
		}
		fields[field.Key] = entry
	}
	return fields
}

func ansibleType(t reflect.Type) (string, reflect.Type) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch kind := t.Kind(); {
	case kind == reflect.String || t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return "str", t
	case kind == reflect.Bool:
		return "bool", t
	case kind == reflect.Float64:
		return "float", t
	case kind == reflect.Slice:
		return "list", t
	case kind == reflect.Struct || kind == reflect.Map:
		return "dict", t
	}
	return "int", t
}

// sidecar is the page that lies beside an executable in library/.
func (p page) sidecar() string {
	return "---\n" + notice + toYAML(mapping{"DOCUMENTATION": p.documentation, "EXAMPLES": p.examples, "RETURN": p.returns})
}

// stub is the page in the collection, where the action plugin does the module's work.
func (p page) stub() string {
	block := func(name, text string) string { return "\n" + name + ` = r"""` + "\n" + text + `"""` + "\n" }
	return notice + block("DOCUMENTATION", toYAML(p.documentation)) + block("EXAMPLES", p.examples) + block("RETURN", toYAML(p.returns))
}

// runtimeFile sends every module to the action plugin, and groups the modules by the options that they share.
func runtimeFile(definitions []module.Definition) string {
	routes, groups := mapping{}, map[string][]string{}
	for _, definition := range definitions {
		routes[definition.Name] = mapping{"action_plugin": "etcdops.etcd.etcdops"}
		groups["all"] = append(groups["all"], definition.Name)
		for group, shared := range map[string]string{"etcd": "endpoints", "snapshots": "s3_bucket"} {
			if slices.ContainsFunc(optionsOf(definition), func(o *option.Option) bool { return o.Name == shared }) {
				groups[group] = append(groups[group], definition.Name)
			}
		}
	}
	return "---\n" + notice + toYAML(mapping{"requires_ansible": ">=2.16.0", "action_groups": groups, "plugin_routing": mapping{"modules": routes}})
}
