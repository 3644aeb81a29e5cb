package option

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// ReadJSON fills the options from an object of arguments. Keys that start with "_" belong to the protocol.
func (s *Set) ReadJSON(arguments gjson.Result) error {
	if bundle := arguments.Get(Bundle); bundle.String() != "" {
		object, err := mapping(bundle)
		if err == nil {
			err = s.giveAll(object, func(string) bool { return false })
		}
		if err != nil {
			return fmt.Errorf("%s: %w", Bundle, err)
		}
	}
	if err := s.giveAll(arguments, isProtocolKey); err != nil {
		return err
	}
	return s.resolve()
}

func isProtocolKey(name string) bool {
	return name == Bundle || strings.HasPrefix(name, "_ansible_") || strings.HasPrefix(name, "_etcdops_")
}

func (s *Set) giveAll(object gjson.Result, skip func(string) bool) error {
	seen := map[string]bool{}
	for key, value := range object.ForEach {
		name := key.Str
		if seen[name] {
			return fmt.Errorf("%s is given twice", name)
		}
		seen[name] = true
		if skip(name) {
			continue
		}
		o := s.find(name)
		if o == nil {
			return fmt.Errorf("unknown option %.64q: the nearest known one is %s", name, s.nearest(name).Name)
		}
		if err := o.give(value); err != nil {
			return err
		}
	}
	return nil
}

// Arguments returns what the caller gave as JSON values, with mask in place of each secret.
// An empty mask leaves the secrets in.
func (s *Set) Arguments(mask string) map[string]any {
	arguments := map[string]any{}
	for _, o := range s.options {
		switch {
		case o.given == nil:
		case mask != "" && (o.IsSecret || o.HoldsSecrets):
			arguments[o.Name] = mask
		case o.given.Type == gjson.String:
			arguments[o.Name] = o.given.Str
		default:
			arguments[o.Name] = json.RawMessage(o.given.Raw)
		}
	}
	return arguments
}
