package option

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// List declares a list, which may also be written with commas.
func (s *Set) List(target *[]string, name, help string) *Option {
	o := s.add(name, "list", "LIST", help, func(value gjson.Result) (err error) {
		*target, err = items(value)
		return err
	})
	o.Elements = "str"
	return o
}

func items(value gjson.Result) ([]string, error) {
	if value.IsObject() {
		return nil, errors.New("expected a list, not a mapping")
	}
	var list []string
	for _, item := range value.Array() {
		text, err := scalar(item)
		if err != nil {
			return nil, err
		}
		parts := []string{text}
		if !value.IsArray() {
			parts = strings.Split(text, ",")
		}
		for _, part := range parts {
			if part = strings.TrimSpace(part); part != "" && item.Type != gjson.Null {
				list = append(list, part)
			}
		}
	}
	return list, nil
}

// mapping also reads a mapping that arrives as JSON in a string, as it does from a flag or from -e.
func mapping(value gjson.Result) (gjson.Result, error) {
	if value.Type == gjson.String && gjson.Valid(value.Str) {
		value = gjson.Parse(value.Str)
	}
	if !value.IsObject() {
		return value, errors.New("expected a mapping")
	}
	return value, nil
}

// Mapping declares a mapping whose members the caller reads.
func (s *Set) Mapping(store func(gjson.Result) error, name, help string) *Option {
	return s.add(name, "dict", "JSON", help, func(value gjson.Result) error {
		object, err := mapping(value)
		if err != nil {
			return err
		}
		return store(object)
	})
}

// Lists declares a mapping from names to lists.
func (s *Set) Lists(target *map[string][]string, name, help string) *Option {
	return s.Mapping(func(object gjson.Result) (err error) {
		*target = map[string][]string{}
		for key, value := range object.Map() {
			if (*target)[key], err = items(value); err != nil {
				return fmt.Errorf("%s: %w", key, err)
			}
		}
		return nil
	}, name, help)
}

// Texts declares a mapping from names to single values.
func (s *Set) Texts(target *map[string]string, name, help string) *Option {
	return s.Mapping(func(object gjson.Result) error {
		*target = map[string]string{}
		for key, value := range object.Map() {
			(*target)[key] = value.String()
		}
		return nil
	}, name, help)
}

// Records declares a list of mappings, which encoding/json reads into target.
func (s *Set) Records(target any, name, help string) *Option {
	o := s.add(name, "list", "JSON", help, func(value gjson.Result) error {
		var mismatch *json.UnmarshalTypeError
		if err := json.Unmarshal([]byte(value.String()), target); errors.As(err, &mismatch) && mismatch.Field != "" {
			return fmt.Errorf("%s must be of type %s, not %s", mismatch.Field, mismatch.Type, mismatch.Value)
		} else if err != nil {
			return errors.New("expected a list of mappings")
		}
		return nil
	})
	o.Elements = "dict"
	return o
}

// Pairs declares a value that is either text or a mapping. A mapping reaches store as "key=value,key=value".
func (s *Set) Pairs(store func(string) error, name, help string) *Option {
	return s.add(name, "raw", "PAIRS", help, func(value gjson.Result) error {
		object, err := mapping(value)
		if err != nil {
			text, err := scalar(value)
			if err != nil {
				return err
			}
			return store(text)
		}
		var pairs []string
		for key, member := range object.ForEach {
			text, err := scalar(member)
			if err != nil {
				return fmt.Errorf("%s: %w", key.Str, err)
			}
			if member.Type != gjson.Null && text != "" {
				pairs = append(pairs, key.Str+"="+text)
			}
		}
		return store(strings.Join(pairs, ","))
	})
}
