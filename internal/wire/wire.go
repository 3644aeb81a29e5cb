// Package wire picks one field out of a protobuf message, without its schema and without copying.
package wire

import "google.golang.org/protobuf/encoding/protowire"

// Bytes returns a message's field of bytes, or nil.
func Bytes(message []byte, wanted protowire.Number) []byte {
	for len(message) > 0 {
		number, kind, length := protowire.ConsumeField(message)
		if length < 0 {
			break
		}
		if number == wanted && kind == protowire.BytesType {
			_, _, tag := protowire.ConsumeTag(message)
			value, _ := protowire.ConsumeBytes(message[tag:])
			return value
		}
		message = message[length:]
	}
	return nil
}
