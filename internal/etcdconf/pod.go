package etcdconf

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Pod is a static pod's manifest, as kubeadm writes it. Its paths are given and taken as the host sees them.
type Pod struct{}

type pod struct {
	words  []*yaml.Node
	mounts []mount
}

// mount is one of the container's host paths.
type mount struct{ inside, outside *yaml.Node }

func parsePod(text string) (pod, error) {
	root, err := parseYAML(text)
	if err != nil {
		return pod{}, err
	}
	containers := child(root, "spec", "containers").Content
	at := slices.IndexFunc(containers, func(c *yaml.Node) bool { return child(c, "name").Value == "etcd" || len(containers) == 1 })
	if at < 0 {
		return pod{}, errors.New("the pod has no container named etcd")
	}
	p := pod{words: slices.Concat(child(containers[at], "command").Content, child(containers[at], "args").Content)}
	for _, mounted := range child(containers[at], "volumeMounts").Content {
		for _, volume := range child(root, "spec", "volumes").Content {
			if outside := child(volume, "hostPath", "path"); outside.Value != "" && child(volume, "name").Value == child(mounted, "name").Value {
				p.mounts = append(p.mounts, mount{child(mounted, "mountPath"), outside})
			}
		}
	}
	// The deepest mount wins.
	slices.SortStableFunc(p.mounts, func(a, b mount) int { return len(b.inside.Value) - len(a.inside.Value) })
	return p, nil
}

func (p pod) flags() Settings { return ParseFlags(scalars(&yaml.Node{Content: p.words})) }

// Rebase moves a path that is from, or lies below it, to the same place below to.
func Rebase(file, from, to string) (string, bool) {
	rest, below := strings.CutPrefix(path.Clean(file)+"/", path.Clean(from)+"/")
	if !below {
		return file, false
	}
	return path.Join(to, rest), true
}

func (p pod) translate(file string, outward bool) string {
	for _, m := range p.mounts {
		from, to := m.outside.Value, m.inside.Value
		if outward {
			from, to = to, from
		}
		if translated, ok := Rebase(file, from, to); ok {
			return translated
		}
	}
	return file
}

// Settings implements Format.
func (Pod) Settings(text string) (Settings, error) {
	p, err := parsePod(text)
	settings := p.flags()
	for name, value := range settings {
		settings[name] = p.translate(value, true)
	}
	return settings, err
}

func (Pod) set(text, name, value string) (string, error) {
	p, err := parsePod(text)
	if err != nil {
		return "", err
	}
	if name != "data-dir" {
		return p.setFlag(text, name, p.translate(value, false))
	}
	volume := func(p pod) int {
		return slices.IndexFunc(p.mounts, func(m mount) bool { return path.Clean(m.inside.Value) == path.Clean(p.flags()[name]) })
	}
	at := volume(p)
	if at < 0 {
		return "", errors.New("it is not a volume of its own: change it by hand")
	}
	m := p.mounts[at]
	if m.inside.Value != m.outside.Value {
		return replaceScalar(text, m.outside, value)
	}
	// kubeadm uses one path inside and outside, and that stays so. The later place is changed first, so the earlier does not shift.
	nodes := []*yaml.Node{m.inside, m.outside}
	slices.SortFunc(nodes, func(a, b *yaml.Node) int { return cmp.Or(b.Line-a.Line, b.Column-a.Column) })
	for _, node := range nodes {
		if text, err = replaceScalar(text, node, value); err != nil {
			return "", err
		}
	}
	if p, err = parsePod(text); err != nil {
		return "", err
	}
	return p.setFlag(text, name, value)
}

func (p pod) setFlag(text, name, value string) (string, error) {
	for i, word := range slices.Backward(p.words) {
		flag, _, hasValue := strings.Cut(word.Value, "=")
		switch {
		case !strings.HasPrefix(flag, "-") || strings.TrimLeft(flag, "-") != name:
		case hasValue:
			return replaceScalar(text, word, flag+"="+value)
		case i+1 < len(p.words):
			return replaceScalar(text, p.words[i+1], value)
		}
	}
	if len(p.words) == 0 {
		return "", errors.New("the container has no command")
	}
	last := p.words[len(p.words)-1]
	start, end, err := span(text, last)
	if err != nil {
		return "", err
	}
	indent, written := text[strings.LastIndexByte(text[:start], '\n')+1:start], "--"+name+"="+value
	if strings.TrimSpace(indent) != "-" { // a list in brackets
		return text[:end] + ", " + yamlScalar(written, yaml.DoubleQuotedStyle) + text[end:], nil
	}
	end = lineEnd(text, end)
	return text[:end] + newline(text) + indent + yamlScalar(written, last.Style) + text[end:], nil
}
