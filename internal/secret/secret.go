// Package secret holds values that must never be printed.
package secret

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
)

// Mask stands wherever a secret would have been shown.
const Mask = "********"

// Secret prints as Mask under every fmt verb and in JSON. The zero value is unset.
type Secret struct {
	// A pointer, because fmt reads unexported fields of a parent struct without calling Format.
	value *string
}

var known struct {
	sync.Mutex
	values []string
}

// New wraps value, and remembers it for Scrub.
func New(value string) Secret {
	if value == "" {
		return Secret{}
	}
	known.Lock()
	defer known.Unlock()
	known.values = append(known.values, value)
	// Longest first, so that a secret which contains another is masked whole.
	slices.SortFunc(known.values, func(a, b string) int { return len(b) - len(a) })
	return Secret{&value}
}

// Scrub masks every secret of this process in text, such as an error in which a server quotes a request.
func Scrub(text string) string {
	known.Lock()
	defer known.Unlock()
	for _, value := range known.values {
		text = strings.ReplaceAll(text, value, Mask)
	}
	return text
}

// ScrubError is Scrub for an error from outside, whose text may end up in any field of a result.
func ScrubError(err error) error {
	if err == nil {
		return nil
	}
	return scrubbed{err}
}

type scrubbed struct{ error }

func (s scrubbed) Error() string { return Scrub(s.error.Error()) }
func (s scrubbed) Unwrap() error { return s.error }

// IsSet reports whether there is a value.
func (s Secret) IsSet() bool { return s.value != nil }

// Reveal returns the value, for the one call that needs it.
func (s Secret) Reveal() string {
	if s.value == nil {
		return ""
	}
	return *s.value
}

// Format implements fmt.Formatter.
func (Secret) Format(out fmt.State, _ rune) { _, _ = io.WriteString(out, Mask) }

// MarshalText implements encoding.TextMarshaler.
func (Secret) MarshalText() ([]byte, error) { return []byte(Mask), nil }
