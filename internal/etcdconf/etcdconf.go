// Package etcdconf reads and edits the files that configure an etcd. It does no I/O.
package etcdconf

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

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
	// set changes one setting, or adds it.
	set(text, name, value string) (string, error)
}

// Edit changes the given settings, and keeps every other byte. It fails unless the result reads back as intended.
func Edit(format Format, text string, changes Settings) (string, error) {
	wanted, err := format.Settings(text)
	if err != nil {
		return "", err
	}
	// In order, which puts data-dir before the wal-dir that may lie in it.
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		value := changes[name]
		if strings.ContainsFunc(name+value, unicode.IsControl) || !utf8.ValidString(value) || value == "" {
			return "", fmt.Errorf("%q cannot be the value of %q", value, name)
		}
		if current, _ := format.Settings(text); current[name] != value {
			if text, err = format.set(text, name, value); err != nil {
				return "", fmt.Errorf("%s: %w", name, err)
			}
		}
		wanted[name] = value
	}
	if got, err := format.Settings(text); err != nil || !maps.Equal(got, wanted) {
		return "", errors.New("it is written in a way that cannot be edited safely: change it by hand")
	}
	return text, nil
}

func newline(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func appendLine(text, line string) string {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += newline(text)
	}
	return text + line + newline(text)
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
