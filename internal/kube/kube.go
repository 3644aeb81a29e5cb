// Package kube reads the little that we need of Kubernetes' data in etcd. It does no I/O.
package kube

import (
	"bytes"
	"encoding/json"
	"errors"

	"etcdops/internal/wire"
)

// SystemNamespaceKeys are where the kube-system namespace is kept: by Kubernetes, and by OpenShift and MicroShift.
var SystemNamespaceKeys = []string{"/registry/namespaces/kube-system", "/kubernetes.io/namespaces/kube-system"}

// Field numbers on the way from the stored envelope to the UID.
const (
	envelopeObject = 2
	objectMetadata = 1
	metadataUID    = 5
)

// UID reads an object's UID, from protobuf or from JSON.
func UID(value []byte) (string, error) {
	if bytes.HasPrefix(value, []byte("k8s:enc:")) {
		return "", errors.New("it is encrypted at rest")
	}
	var object struct{ Metadata struct{ UID string } }
	if envelope, isProtobuf := bytes.CutPrefix(value, []byte("k8s\x00")); isProtobuf {
		object.Metadata.UID = string(wire.Bytes(wire.Bytes(wire.Bytes(envelope, envelopeObject), objectMetadata), metadataUID))
	} else {
		_ = json.Unmarshal(value, &object) // what is not JSON gives no UID
	}
	if object.Metadata.UID == "" {
		return "", errors.New("it is not a Kubernetes object with a UID")
	}
	return object.Metadata.UID, nil
}
