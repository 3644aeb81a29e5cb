// Package etcdconf reads the files that configure an etcd. It does no I/O.
package etcdconf

import "strings"

// Settings are etcd's settings by the names of its flags, such as "data-dir".
type Settings map[string]string

// List splits a setting at its commas.
func (s Settings) List(name string) []string { return SplitList(s[name]) }

// SplitList splits a list of URLs or members as etcd writes it.
func SplitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
}

// IsTrue reads a switch.
func (s Settings) IsTrue(name string) bool {
	return strings.EqualFold(s[name], "true") || s[name] == "1"
}

// Format is one way to write the settings down.
type Format interface {
	// Settings reads a file's text.
	Settings(text string) (Settings, error)
}

// ParseFlags reads etcd's command line.
func ParseFlags(words []string) Settings {
	settings := Settings{}
	for i, word := range words {
		if !strings.HasPrefix(word, "-") {
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
		if !hasValue {
			value = "true"
			if i+1 < len(words) && !strings.HasPrefix(words[i+1], "-") {
				value = words[i+1]
			}
		}
		settings[name] = value
	}
	return settings
}
