// Package textfile reads small text files as people save them.
package textfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"unicode/utf16"

	"etcdops/internal/units"
)

// Limit is the largest arguments, configuration, key or certificate file that is read.
const Limit = 4 << 20

// BOM is the byte order mark that some editors put at the start of UTF-8 text.
const BOM = "\xef\xbb\xbf"

// Read returns a file's text as UTF-8, without a byte order mark.
func Read(path string) ([]byte, error) {
	raw, err := ReadRaw(path)
	return Decode(raw), err
}

// ReadRaw returns a file's bytes as they are, for a caller that writes them back.
func ReadRaw(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadLimited(file, path)
}

// ReadLimited reads to the end, and stops as soon as the input passes Limit.
func ReadLimited(in io.Reader, name string) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(in, Limit+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > Limit {
		return nil, fmt.Errorf("%s is larger than the limit of %s", name, units.Size(Limit))
	}
	return raw, nil
}

// Decode drops a byte order mark, and converts UTF-16 that has one.
func Decode(raw []byte) []byte {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(raw, []byte{0xff, 0xfe}):
		order = binary.LittleEndian
	case bytes.HasPrefix(raw, []byte{0xfe, 0xff}):
		order = binary.BigEndian
	default:
		return bytes.TrimPrefix(raw, []byte(BOM))
	}
	codes := make([]uint16, 0, len(raw)/2)
	for rest := raw[2:]; len(rest) >= 2; rest = rest[2:] {
		codes = append(codes, order.Uint16(rest))
	}
	return []byte(string(utf16.Decode(codes)))
}
