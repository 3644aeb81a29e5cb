package module

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"etcdops/internal/secret"
)

// envelope joins a module's own result with the fields that every module has.
func (c *call) envelope(result any, err error) map[string]any {
	envelope := map[string]any{}
	if isPresent(result) {
		value := reflect.Indirect(reflect.ValueOf(result))
		for _, field := range Fields(value.Type()) {
			member := value.FieldByIndex(field.Index)
			switch {
			case field.Optional && member.IsZero():
			case member.Kind() == reflect.Slice && member.IsNil():
				envelope[field.Key] = []any{} // playbooks loop over lists, and null would break them
			default:
				envelope[field.Key] = member.Interface()
			}
		}
	}
	report := c.task.Report()
	envelope["changed"], envelope["failed"], envelope["msg"] = report.Changed, err != nil, report.Message
	if err != nil {
		envelope["msg"] = message(err)
	}
	if len(report.Warnings) > 0 {
		envelope["warnings"] = report.Warnings
	}
	if c.wantsDiff && len(report.Diffs) > 0 {
		envelope["diff"] = report.Diffs
		if len(report.Diffs) == 1 {
			envelope["diff"] = report.Diffs[0]
		}
	}
	return envelope
}

// Field is one member of a result.
type Field struct {
	reflect.StructField
	Key      string
	Optional bool
}

// Fields lists the members of a result's struct that reach JSON.
func Fields(result reflect.Type) []Field {
	var fields []Field
	for _, field := range reflect.VisibleFields(result) {
		if key, flags, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
			fields = append(fields, Field{field, key, flags != ""})
		}
	}
	return fields
}

func isPresent(result any) bool {
	value := reflect.ValueOf(result)
	return value.IsValid() && (value.Kind() != reflect.Pointer || !value.IsNil())
}

func message(err error) string {
	return secret.Scrub(strings.ReplaceAll(err.Error(), "\n", "; "))
}

func (c *call) printJSON(envelope map[string]any, failure error) int {
	encoder := json.NewEncoder(c.streams.Out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(envelope); err != nil {
		fmt.Fprintln(c.streams.Err, "cannot write the result:", err)
		return 1
	}
	return exitStatus(failure)
}
