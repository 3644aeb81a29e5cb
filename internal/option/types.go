package option

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"etcdops/internal/secret"
	"etcdops/internal/units"
)

// scalar gives a value's text. A number keeps its own digits, so that an ID never passes through a float.
func scalar(value gjson.Result) (string, error) {
	switch {
	case value.IsArray():
		return "", errors.New("expected a single value, not a list")
	case value.IsObject():
		return "", errors.New("expected a single value, not a mapping")
	case value.Type == gjson.String:
		return value.Str, nil
	}
	return value.Raw, nil
}

// Into makes a parser store its result.
func Into[T any](target *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*target, err = parse(text)
		return err
	}
}

func (s *Set) addScalar(name, ansibleType, placeholder, help string, store func(string) error) *Option {
	return s.add(name, ansibleType, placeholder, help, func(value gjson.Result) error {
		text, err := scalar(value)
		if err != nil {
			return err
		}
		return store(text)
	})
}

// Parsed declares a single value with a syntax of its own.
func (s *Set) Parsed(store func(string) error, name, help string) *Option {
	return s.addScalar(name, "str", "TEXT", help, store)
}

// String declares text.
func (s *Set) String(target *string, name, help string) *Option {
	return s.Parsed(func(text string) error { *target = text; return nil }, name, help)
}

// Secret declares text that is never shown. ETCDOPS_<NAME> in the environment gives it too.
func (s *Set) Secret(target *secret.Secret, name, help string) *Option {
	o := s.Parsed(func(text string) error { *target = secret.New(text); return nil }, name, help)
	o.IsSecret, o.Env = true, "ETCDOPS_"+strings.ToUpper(name)
	return o
}

// Bool declares a switch.
func (s *Set) Bool(target *bool, name, help string) *Option {
	return s.addScalar(name, "bool", "", help, Into(target, ParseBool))
}

// ParseBool reads the words that Ansible takes for true and false.
func ParseBool(text string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "on", "y", "t", "1", "1.0":
		return true, nil
	case "false", "no", "off", "n", "f", "0", "0.0":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither true nor false", text)
}

// Int declares a whole number from least to most.
func (s *Set) Int(target *int64, name, help string, least, most int64) *Option {
	return s.addScalar(name, "int", "NUMBER", help, func(text string) (err error) {
		if *target, err = units.ParseInt(text); err == nil && (*target < least || *target > most) {
			err = fmt.Errorf("%d is not between %d and %d", *target, least, most)
		}
		return err
	})
}

// Duration declares a length of time, which may be zero.
func (s *Set) Duration(target *time.Duration, name, help string) *Option {
	return s.addScalar(name, "raw", "DURATION", help, Into(target, units.ParseDuration))
}

// PositiveDuration declares a length of time for which zero makes no sense.
func (s *Set) PositiveDuration(target *time.Duration, name, help string) *Option {
	return s.addScalar(name, "raw", "DURATION", help, func(text string) (err error) {
		if *target, err = units.ParseDuration(text); err == nil && *target == 0 {
			err = errors.New("must be longer than zero")
		}
		return err
	})
}

// NoTimeout declares timeout for a module that waits for nothing, since module_defaults may give it to all.
func (s *Set) NoTimeout() {
	s.PositiveDuration(new(time.Duration), "timeout", "Every module takes it. This one waits for nothing.")
}

// Size declares a number of bytes.
func (s *Set) Size(target *int64, name, help string) *Option {
	return s.addScalar(name, "raw", "SIZE", help, Into(target, units.ParseSize))
}

// Mode declares file permissions. As in Ansible, text is octal and a number is the bits themselves.
func (s *Set) Mode(target *fs.FileMode, name, help string) *Option {
	return s.add(name, "raw", "MODE", help, func(value gjson.Result) error {
		text, base := value.Raw, 10
		if value.Type == gjson.String {
			text, base = strings.TrimPrefix(strings.TrimSpace(value.Str), "0o"), 8
		}
		bits, err := strconv.ParseUint(text, base, 9)
		if err != nil {
			return fmt.Errorf(`%q is not a file mode: write it in quotes, as "0600"`, value.String())
		}
		*target = fs.FileMode(bits)
		return nil
	})
}

// Path declares a path, which is stored absolute and with ~ expanded.
func (s *Set) Path(target *string, name, help string) *Option {
	return s.addScalar(name, "path", "PATH", help, Into(target, ExpandPath))
}

// ExpandPath makes a path absolute, and expands ~ and ~user.
func ExpandPath(path string) (string, error) {
	if strings.HasPrefix(path, "~") {
		name, rest, _ := strings.Cut(path[1:], "/")
		home, err := homeOf(name)
		if err != nil {
			return "", fmt.Errorf("cannot expand %q: %w", path, err)
		}
		path = filepath.Join(home, rest)
	}
	return filepath.Abs(path)
}

func homeOf(name string) (string, error) {
	if home := os.Getenv("HOME"); name == "" && home != "" {
		return home, nil
	}
	account, err := user.LookupId(strconv.Itoa(os.Getuid()))
	if name != "" {
		account, err = user.Lookup(name)
	}
	if err != nil {
		return "", err
	}
	return account.HomeDir, nil
}
