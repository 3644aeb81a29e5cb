// Package schedule turns a cron schedule into systemd's calendar expressions. It does no I/O.
package schedule

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type field struct {
	name        string
	least, most int
	words       []string
}

var (
	weekdays = []string{"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"}
	fields   = [5]field{
		{"minute", 0, 59, nil},
		{"hour", 0, 23, nil},
		{"day of the month", 1, 31, nil},
		{"month", 1, 12, strings.Fields("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")},
		{"day of the week", 0, 7, weekdays},
	}
	shorthands = map[string]string{
		"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@weekly": "0 0 * * 0",
		"@monthly": "0 0 1 * *", "@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *",
	}
)

// Calendars returns the OnCalendar values for a schedule, of which any one starts a run.
// What is not cron is passed on, for systemd to check.
func Calendars(text string) ([]string, error) {
	text = strings.TrimSpace(text)
	if len(text) > 1000 || !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }) || strings.ContainsAny(text, `\%`) {
		return nil, errors.New(`a schedule is one line of text, up to 1000 bytes, with no \ or %`)
	}
	if cron, known := shorthands[strings.ToLower(text)]; known {
		text = cron
	}
	switch words := strings.Fields(text); {
	case len(words) == len(fields):
		return fromCron(words)
	case len(words) == 0 || len(words) > len(fields) || strings.HasPrefix(text, "@"):
		return nil, fmt.Errorf(`%q is neither five-field cron ("0 * * * *") nor an OnCalendar expression ("hourly", "*:0/15")`, text)
	default:
		return []string{strings.Join(words, " ")}, nil
	}
}

func fromCron(words []string) ([]string, error) {
	var lists [len(fields)]string
	for i, f := range fields {
		values, err := f.expand(words[i])
		if err != nil {
			return nil, fmt.Errorf("the %s in the cron schedule %q: %w", f.name, strings.Join(words, " "), err)
		}
		lists[i] = f.print(values)
	}
	minute, hour, day, month, weekday := lists[0], lists[1], lists[2], lists[3], lists[4]
	calendar := func(weekday, day string) string {
		return strings.TrimPrefix(fmt.Sprintf("%s *-%s-%s %s:%s:00", weekday, month, day, hour, minute), "* ")
	}
	// When neither day starts with *, cron runs on the days that match either; systemd would need both.
	if !strings.HasPrefix(words[2], "*") && !strings.HasPrefix(words[4], "*") {
		return []string{calendar("*", day), calendar(weekday, "*")}, nil
	}
	return []string{calendar(weekday, day)}, nil
}

func (f field) isWeekday() bool { return f.most == len(weekdays) }

func (f field) expand(text string) ([]int, error) {
	var values []int
	for term := range strings.SplitSeq(text, ",") {
		span, stepText, hasStep := strings.Cut(term, "/")
		first, last, step := f.least, f.most, 1
		if span != "*" {
			from, to, isRange := strings.Cut(span, "-")
			first = f.value(from)
			switch {
			case isRange && f.isWeekday() && first > 0 && f.value(to) == 0: // as in Fri-Sun
			case isRange:
				last = f.value(to)
			case !hasStep:
				last = first
			}
		}
		if hasStep {
			step, _ = strconv.Atoi(stepText)
		}
		if first < f.least || last > f.most || first > last || step < 1 || step > f.most+1 {
			return nil, fmt.Errorf("%q is not a value, range or step within %d-%d", term, f.least, f.most)
		}
		for value := first; value <= last; value += step {
			values = append(values, value)
		}
	}
	for i := range values {
		if f.isWeekday() {
			values[i] %= len(weekdays) // 7 is Sunday too
		}
	}
	slices.Sort(values)
	return slices.Compact(values), nil
}

// value returns -1 for what is neither a number nor one of the field's words.
func (f field) value(text string) int {
	if at := slices.IndexFunc(f.words, func(word string) bool { return strings.EqualFold(word, text) }); at >= 0 {
		return f.least + at
	}
	if number, err := strconv.ParseUint(text, 10, 8); err == nil {
		return int(number)
	}
	return -1
}

func (f field) print(values []int) string {
	if len(values) == f.most-f.least+1 || (f.isWeekday() && len(values) == len(weekdays)) {
		return "*"
	}
	texts := make([]string, len(values))
	for i, value := range values {
		if texts[i] = fmt.Sprintf("%02d", value); f.isWeekday() {
			texts[i] = weekdays[value]
		}
	}
	return strings.Join(texts, ",")
}
