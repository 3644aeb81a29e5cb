// Package units reads and prints durations, sizes and counts as people write them.
package units

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// Day is 24 hours: every calendar rule here works in UTC.
const Day = 24 * time.Hour

var (
	durationTerm  = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(ms|s|m|h|d|w) ?`)
	plainNumber   = regexp.MustCompile(`^\d+(\.\d+)?$`)
	durationUnits = map[string]time.Duration{
		"ms": time.Millisecond, "s": time.Second, "m": time.Minute, "h": time.Hour, "d": Day, "w": 7 * Day,
	}
)

// ParseDuration reads seconds ("90") or terms with units ("36h", "7d", "1h30m").
func ParseDuration(text string) (time.Duration, error) {
	rest := strings.TrimSpace(text)
	if plainNumber.MatchString(rest) {
		rest += "s"
	}
	var total float64
	for first := true; first || rest != ""; first = false {
		term := durationTerm.FindStringSubmatch(rest)
		if term == nil {
			return 0, fmt.Errorf("%q is not a duration: give seconds, or a value such as 90s, 36h, 7d or 2w", text)
		}
		number, _ := strconv.ParseFloat(term[1], 64) // overflow gives +Inf, refused below
		total += number * float64(durationUnits[term[2]])
		rest = rest[len(term[0]):]
	}
	if total >= math.MaxInt64 {
		return 0, fmt.Errorf("%q is too long: the limit is 292 years", text)
	}
	return time.Duration(math.Round(total)), nil
}

// Duration prints d in a form that ParseDuration reads.
func Duration(d time.Duration) string {
	if d >= Day {
		days := fmt.Sprintf("%dd", d/Day)
		if d%Day == 0 {
			return days
		}
		return days + Duration(d%Day)
	}
	text := d.Round(time.Millisecond).String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}

// ParseSize reads bytes ("1024") or a number with a unit ("100MiB", "2 GB").
func ParseSize(text string) (int64, error) {
	size, err := humanize.ParseBytes(strings.TrimSpace(text))
	// A comma is a decimal point to some and a thousands mark to others.
	if err != nil || size > math.MaxInt64 || strings.Contains(text, ",") {
		return 0, fmt.Errorf("%q is not a size: give bytes, or a value such as 100MiB or 2GB", text)
	}
	return int64(size), nil
}

// Size prints a number of bytes for a person.
func Size(bytes int64) string { return humanize.IBytes(uint64(max(bytes, 0))) }

// Count prints "1 member" or "2 members".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// ParseInt reads a whole number, also in the form "3.0" that a template may give.
func ParseInt(text string) (int64, error) {
	whole, fraction, _ := strings.Cut(strings.TrimSpace(text), ".")
	number, err := strconv.ParseInt(whole, 10, 64)
	// "1.000" may mean a thousand, so only a single zero passes.
	if err != nil || (fraction != "" && fraction != "0") {
		return 0, fmt.Errorf("%q is not a whole number", text)
	}
	return number, nil
}
