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
