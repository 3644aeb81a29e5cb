package etcdconf

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Env is an environment file, as systemd or a shell reads it.
type Env struct{}

// assignment is one NAME=value. Its value, quotes included, is text[start:end].
type assignment struct {
	name, value string
	start, end  int
}

var assignmentStart = regexp.MustCompile(`^(?:\x{feff})?[ \t]*(?:export[ \t]+)?([A-Za-z_][A-Za-z0-9_]*)[ \t]*=[ \t]*`)

// Settings implements Format.
func (Env) Settings(text string) (Settings, error) {
	variables, err := Variables(text)
	return FromVariables(variables), err
}

var plainValue = regexp.MustCompile(`^[A-Za-z0-9_@%+=:,./\[\]-]+$`)

// set keeps the kind of quotes that the value had. Inside double quotes systemd and a shell take the same escapes.
func (Env) set(text, name, value string) (string, error) {
	variable := "ETCD_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
	quote := func(old string) string {
		switch {
		case strings.HasPrefix(old, "'") && !strings.Contains(value, "'"):
			return "'" + value + "'"
		case strings.HasPrefix(old, `"`) || !plainValue.MatchString(value):
			return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "`", "\\`", "$", `\$`).Replace(value) + `"`
		}
		return value
	}
	assignments, err := scanAssignments(text)
	for _, a := range slices.Backward(assignments) {
		if a.name == variable {
			written := quote(text[a.start:a.end])
			if strings.HasPrefix(text[a.end:], "#") {
				written += " "
			}
			return text[:a.start] + written + text[a.end:], nil
		}
	}
	return appendLine(text, variable+"="+quote("")), err
}

// FromVariables picks etcd's settings from an environment.
func FromVariables(variables map[string]string) Settings {
	settings := Settings{}
	for name, value := range variables {
		if rest, isEtcd := strings.CutPrefix(name, "ETCD_"); isEtcd && value != "" {
			settings[strings.ToLower(strings.ReplaceAll(rest, "_", "-"))] = value
		}
	}
	return settings
}

// Variables returns all that an environment file sets. The last assignment to a name wins.
func Variables(text string) (map[string]string, error) {
	assignments, err := scanAssignments(text)
	variables := map[string]string{}
	for _, a := range assignments {
		variables[a.name] = a.value
	}
	return variables, err
}

func scanAssignments(text string) ([]assignment, error) {
	var assignments []assignment
	for at := 0; at < len(text); at = lineEnd(text, at) + 1 {
		head := assignmentStart.FindStringSubmatch(text[at:lineEnd(text, at)])
		if head == nil {
			continue // a comment, or a line that systemd passes over too
		}
		found := assignment{name: head[1], start: at + len(head[0])}
		var closed bool
		if found.value, found.end, closed = scanValue(text, found.start); !closed {
			return nil, fmt.Errorf("line %d: the quote in the value of %s is never closed", 1+strings.Count(text[:at], "\n"), found.name)
		}
		assignments = append(assignments, found)
		at = found.end
	}
	return assignments, nil
}

func lineEnd(text string, from int) int {
	if i := strings.IndexAny(text[from:], "\r\n"); i >= 0 {
		return from + i
	}
	return len(text)
}

// scanValue reads up to the end of the line or a comment, and leaves out the blanks before that.
func scanValue(text string, start int) (value string, end int, closed bool) {
	var out []byte
	var quote byte
	length, end := 0, start
	for at := start; at < len(text); at++ {
		c := text[at]
		switch {
		case c == '\\' && quote != '\'' && at+1 < len(text):
			at++
			if strings.HasPrefix(text[at:], "\r\n") {
				at++
			}
			if text[at] == '\n' {
				continue
			}
			if quote == '"' && !strings.ContainsRune("\"\\`$", rune(text[at])) {
				out = append(out, '\\')
			}
			out = append(out, text[at])
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
			out = append(out, c)
		case (c == '"' || c == '\'') && (at == start || text[at-1] == '"' || text[at-1] == '\''):
			quote = c
		case c == '\r' || c == '\n' || (c == '#' && at > 0 && isBlank(text[at-1])):
			return string(out[:length]), end, true
		case isBlank(c):
			out = append(out, c)
			continue
		default:
			out = append(out, c)
		}
		length, end = len(out), at+1
	}
	return string(out[:length]), end, quote == 0
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }
