package etcdconf

import (
	"errors"

	"go.yaml.in/yaml/v3"
)

// Pod is a static pod's manifest, as kubeadm writes it.
type Pod struct{}

// Settings implements Format.
func (Pod) Settings(text string) (Settings, error) {
	_, container, err := parsePod(text)
	if err != nil {
		return nil, err
	}
	return ParseFlags(append(scalars(child(container, "command")), scalars(child(container, "args"))...)), nil
}

func parsePod(text string) (root, container *yaml.Node, err error) {
	if root, err = parseYAML(text); err != nil {
		return nil, nil, err
	}
	containers := child(root, "spec", "containers").Content
	for _, container := range containers {
		if child(container, "name").Value == "etcd" || len(containers) == 1 {
			return root, container, nil
		}
	}
	return nil, nil, errors.New("the pod has no container named etcd")
}
