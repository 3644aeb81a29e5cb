// Package option declares a module's options once. JSON arguments, flags, --help and
// the ansible-doc pages all come from that declaration.
package option

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/tidwall/gjson"
)

// Bundle is the option that every module has: a mapping of its other options.
const Bundle = "options"

// Option is one declared option.
type Option struct {
	Name string
	Help string
	// Type is Ansible's name for the type, and Elements for that of a list's items.
	Type, Elements string
	// Placeholder stands for the value in --help.
	Placeholder string
	DefaultText string
	Choices     []string
	Env         string
	IsSecret    bool
	// HoldsSecrets marks a mapping that may have a secret in it.
	HoldsSecrets bool
	IsRequired   bool

	refusesEmpty bool
	store        func(gjson.Result) error
	given        *gjson.Result
}

// Default sets the value, written as on a command line, that applies when the option is unset.
func (o *Option) Default(text string) *Option { o.DefaultText = text; return o }

// Required refuses a call without the option.
func (o *Option) Required() *Option { o.IsRequired = true; return o }

// OneOf limits a string to the given values.
func (o *Option) OneOf(choices ...string) *Option { o.Choices = choices; return o }

// NeverEmpty is for options that narrow what a task touches: "" fails instead of meaning unset.
func (o *Option) NeverEmpty() *Option { o.refusesEmpty = true; return o }

// Flag is the option's name on a command line, without the dashes in front.
func (o *Option) Flag() string { return strings.ReplaceAll(o.Name, "_", "-") }

// Set is the options of one module.
type Set struct{ options []*Option }

// All returns the options in the order of their declaration.
func (s *Set) All() []*Option { return s.options }

// Given reports whether the caller gave the option, as opposed to its default applying.
func (s *Set) Given(name string) bool { return s.find(name).given != nil }

func (s *Set) add(name, ansibleType, placeholder, help string, store func(gjson.Result) error) *Option {
	if s.find(name) != nil {
		panic("option declared twice: " + name)
	}
	declared := &Option{Name: name, Help: help, Type: ansibleType, Placeholder: placeholder, store: store}
	s.options = append(s.options, declared)
	return declared
}

func (s *Set) find(name string) *Option {
	if i := slices.IndexFunc(s.options, func(o *Option) bool { return o.Name == name }); i >= 0 {
		return s.options[i]
	}
	return nil
}

func (s *Set) nearest(name string) *Option {
	name = name[:min(len(name), 64)]
	distance := func(o *Option) int {
		if strings.Contains(o.Name, name) {
			return 1
		}
		return levenshtein.ComputeDistance(name, o.Name)
	}
	return slices.MinFunc(s.options, func(a, b *Option) int { return distance(a) - distance(b) })
}

// give records the caller's value, unless that means unset. A later value replaces an earlier one.
func (o *Option) give(value gjson.Result) error {
	if value.Type == gjson.Null {
		return nil
	}
	if o.refusesEmpty && hasEmpty(value) {
		return fmt.Errorf("%s is empty: an empty variable must not widen what the task touches, so give a value or leave the option out", o.Name)
	}
	if value.Type != gjson.String || value.Str != "" {
		o.given = &value
	}
	return nil
}

func hasEmpty(value gjson.Result) bool {
	if value.IsArray() {
		items := value.Array()
		return len(items) == 0 || slices.ContainsFunc(items, hasEmpty)
	}
	return value.Type == gjson.Null || (value.Type == gjson.String && strings.Trim(value.Str, ", \t\r\n") == "")
}

// resolve stores each option's value: the caller's, else its environment variable's, else its default.
func (s *Set) resolve() error {
	for _, o := range s.options {
		var value gjson.Result
		switch {
		case o.given != nil:
			value = *o.given
		case o.Env != "" && os.Getenv(o.Env) != "":
			value = textValue(os.Getenv(o.Env))
		case o.DefaultText != "":
			value = textValue(o.DefaultText)
		case o.IsRequired:
			return fmt.Errorf("%s is required. %s", o.Name, o.Help)
		default:
			continue
		}
		if o.Choices != nil && !slices.Contains(o.Choices, value.String()) {
			return fmt.Errorf("%s must be one of %s, not %q", o.Name, strings.Join(o.Choices, ", "), value.String())
		}
		if err := o.store(value); err != nil {
			return fmt.Errorf("%s: %w", o.Name, err)
		}
	}
	return nil
}

func textValue(text string) gjson.Result { return gjson.Result{Type: gjson.String, Str: text} }
