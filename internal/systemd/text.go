package systemd

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// UnitDir is where an administrator's units are.
const UnitDir = "/etc/systemd/system"

// CheckText refuses text that no quoting can carry through a unit file.
func CheckText(texts ...string) error {
	for _, text := range texts {
		if strings.ContainsFunc(text, unicode.IsControl) || !utf8.ValidString(text) {
			return fmt.Errorf("%q has a line break, a control character or invalid UTF-8, which a systemd unit cannot hold", text)
		}
	}
	return nil
}

// Literal keeps systemd from expanding specifiers in a setting that is one value.
func Literal(text string) string { return strings.ReplaceAll(text, "%", "%%") }

// Word makes text one word of a setting that is a list.
func Word(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(Literal(text)) + `"`
}

// MountUnit is the name that systemd requires of the unit that mounts a clean, absolute path.
func MountUnit(path string) string {
	var name strings.Builder
	for i, c := range []byte(strings.TrimPrefix(path, "/")) {
		switch {
		case c == '/':
			name.WriteByte('-')
		case c < utf8.RuneSelf && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) || c == '_' || c == ':' || (c == '.' && i > 0)):
			name.WriteByte(c)
		default:
			fmt.Fprintf(&name, `\x%02x`, c)
		}
	}
	return name.String() + ".mount"
}

// Heading starts each unit file of ours, and is how a later release knows it as ours.
const Heading = "# Written by etcdops, which replaces it. Put your own settings in a drop-in.\n"
