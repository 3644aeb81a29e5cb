package snapshot

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Pattern describes the file names of a cron script: strftime fields, and * for anything.
type Pattern struct {
	shape  *regexp.Regexp
	fields []byte
	hidden bool
}

var patternFields = map[byte]string{
	'Y': `\d{4}`, 'y': `\d\d`, 'm': `\d\d`, 'b': `[A-Z][a-z]{2}`, 'd': `\d\d`,
	'H': `\d\d`, 'M': `\d\d`, 'S': `\d\d`, 's': `[1-9]\d{9}`, 'z': `[-+]\d{4}`,
}

var timeLayouts = map[byte]string{'Y': "2006", 'y': "06", 'm': "01", 'b': "Jan", 'd': "02", 'H': "15", 'M': "04", 'S': "05", 'z': "-0700"}

var patternToken = regexp.MustCompile(`(?s)%.?|\*+|[^%*]+`)

// ParsePattern compiles a pattern. It must fix at least the day, since order comes from the name.
func ParsePattern(text string) (*Pattern, error) {
	if len(text) > 255 || !utf8.ValidString(text) || strings.Contains(text, "/") {
		return nil, errors.New("a pattern describes one file name: up to 255 bytes of text, with no /")
	}
	pattern := &Pattern{hidden: strings.HasPrefix(text, ".")}
	tokens := patternToken.FindAllString(strings.NewReplacer("%%", "%%", "%F", "%Y-%m-%d", "%T", "%H:%M:%S", "%R", "%H:%M").Replace(text), -1)
	isField := func(i int) bool { return i >= 0 && i < len(tokens) && tokens[i][0] == '%' && tokens[i] != "%%" }
	var shape strings.Builder
	for i, token := range tokens {
		switch {
		case token[0] == '*':
			shape.WriteString(wildcard(isField(i-1), isField(i+1)))
		case !isField(i):
			shape.WriteString(regexp.QuoteMeta(strings.Replace(token, "%%", "%", 1)))
		case len(token) == 2 && patternFields[token[1]] != "":
			shape.WriteString("(" + patternFields[token[1]] + ")")
			pattern.fields = append(pattern.fields, token[1])
		default:
			return nil, fmt.Errorf("%q is not a field: use %%Y %%y %%m %%b %%d %%H %%M %%S %%F %%T %%R %%s %%z, or %%%% for a percent sign", token)
		}
	}
	has := func(fields string) bool { return strings.ContainsAny(string(pattern.fields), fields) }
	if hasDate := has("Yy") && has("mb") && has("d"); !hasDate && !has("s") {
		return nil, fmt.Errorf("%q gives no date: order comes from the name, so it needs %%Y, %%m and %%d, or %%s", text)
	}
	pattern.shape = regexp.MustCompile("^" + shape.String() + "$")
	return pattern, nil
}

// wildcard never ends inside a number, so a field beside it cannot start at the wrong digit.
func wildcard(afterField, beforeField bool) string {
	switch {
	case afterField && beforeField:
		return `(?:\D(?:.*?\D)??)??`
	case afterField:
		return `(?:\D.*?)??`
	case beforeField:
		return `(?:.*?\D)??`
	}
	return `.*?`
}

// Match returns the time in name. As in a shell, only a pattern that starts with a dot matches a hidden file.
func (p *Pattern) Match(name string, zone *time.Location) (time.Time, bool) {
	match := p.shape.FindStringSubmatch(name)
	if match == nil || (strings.HasPrefix(name, ".") && !p.hidden) {
		return time.Time{}, false
	}
	layouts := make([]string, len(p.fields))
	for i, field := range p.fields {
		if field == 's' {
			seconds, _ := strconv.ParseInt(match[i+1], 10, 64)
			return time.Unix(seconds, 0).UTC(), true
		}
		layouts[i] = timeLayouts[field]
	}
	taken, err := time.ParseInLocation(strings.Join(layouts, " "), strings.Join(match[1:], " "), zone)
	return taken.UTC(), err == nil
}
