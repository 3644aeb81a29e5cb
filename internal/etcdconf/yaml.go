package etcdconf

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// YAML is the file that etcd reads with --config-file.
type YAML struct{}

// Settings implements Format.
func (YAML) Settings(text string) (Settings, error) {
	root, err := parseYAML(text)
	if err != nil {
		return nil, err
	}
	settings := Settings{}
	collect(settings, "", root)
	collect(settings, "", child(root, "client-transport-security"))
	collect(settings, "peer-", child(root, "peer-transport-security"))
	return settings, nil
}

func (YAML) set(text, name, value string) (string, error) {
	root, err := parseYAML(text)
	if err != nil {
		return "", err
	}
	if node := child(root, name); node.Kind != 0 {
		return replaceScalar(text, node, value)
	}
	return appendLine(text, strings.Repeat(" ", root.Column-1)+name+": "+yamlScalar(value, 0)), nil
}

// yamlScalar writes value in the given style of quotes, or in what it needs.
func yamlScalar(value string, style yaml.Style) string {
	var plain any
	switch {
	case style == yaml.SingleQuotedStyle:
		return "'" + strings.ReplaceAll(value, "'", "''") + "'"
	case style == 0 && plainValue.MatchString(value) && yaml.Unmarshal([]byte(value), &plain) == nil && plain == value:
		return value
	}
	return strconv.Quote(value)
}

var quotedScalar = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)

// span finds a scalar in the text. The parser gives only where it starts, in characters.
func span(text string, node *yaml.Node) (start, end int, err error) {
	start = len(text) - len(strings.TrimPrefix(text, "\ufeff"))
	for range node.Line - 1 {
		start += strings.IndexByte(text[start:], '\n') + 1
	}
	for range node.Column - 1 {
		_, width := utf8.DecodeRuneInString(text[start:])
		start += width
	}
	written := node.Value
	if node.Style != 0 {
		written = quotedScalar.FindString(text[start:])
	}
	if node.Kind != yaml.ScalarNode || !strings.HasPrefix(text[start:], written) || (written == "" && node.Style != 0) {
		err = fmt.Errorf("line %d is not a simple value on one line: change it by hand", node.Line)
	}
	return start, start + len(written), err
}

func replaceScalar(text string, node *yaml.Node, value string) (string, error) {
	start, end, err := span(text, node)
	if err != nil {
		return "", err
	}
	style := node.Style
	// Between brackets a comma would end a plain value.
	if style == 0 && strings.ContainsAny(value, ",[]") && strings.ContainsAny(text[strings.LastIndexByte(text[:start], '\n')+1:start], "[{") {
		style = yaml.DoubleQuotedStyle
	}
	written := yamlScalar(value, style)
	if start == end {
		written = " " + written
	}
	return text[:start] + written + text[end:], nil
}

func collect(settings Settings, prefix string, mapping *yaml.Node) {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		value := resolved(mapping.Content[i+1])
		text := value.Value
		if value.Kind == yaml.SequenceNode {
			text = strings.Join(scalars(value), ",")
		}
		if text != "" && value.Tag != "!!null" {
			settings[prefix+mapping.Content[i].Value] = text
		}
	}
}

func parseYAML(text string) (*yaml.Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil, errors.New("the file is not a YAML mapping")
	}
	return document.Content[0], nil
}

// child follows keys through mappings. It returns an empty node where one is missing.
func child(node *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		next := &yaml.Node{}
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			if node.Content[i].Value == key {
				next = resolved(node.Content[i+1])
			}
		}
		node = next
	}
	return node
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func scalars(sequence *yaml.Node) []string {
	texts := make([]string, len(sequence.Content))
	for i, item := range sequence.Content {
		texts[i] = resolved(item).Value
	}
	return texts
}
