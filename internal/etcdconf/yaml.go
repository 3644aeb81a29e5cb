package etcdconf

import (
	"errors"
	"strings"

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
