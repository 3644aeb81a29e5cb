package snapshot

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// OwnName is the name of one of this project's snapshots, format 1:
//
//	<series>_<UTC time>_<cluster>_<node>_<nonce>.db[.zst][.age]
//
// Every later release must read it. Bytes other than letters, digits, "." and "-" are written as =XX.
type OwnName struct {
	Name, Cluster, Node string
	Time                time.Time
	// Nonce keeps apart the snapshots of one millisecond.
	Nonce                 uint32
	Compressed, Encrypted bool
}

const (
	ownTime = "20060102T150405.000Z"
	// maxOwnName leaves room, within a file name's 255 bytes, for the marks of a partial file.
	maxOwnName = 240
)

func (n OwnName) String() string {
	name := fmt.Sprintf("%s_%s_%s_%s_%08x.db", escape(n.Name), n.Time.UTC().Format(ownTime), escape(n.Cluster), escape(n.Node), n.Nonce)
	if n.Compressed {
		name += ".zst"
	}
	if n.Encrypted {
		name += ".age"
	}
	return name
}

// Validate refuses a name that could not be stored, or read back.
func (n OwnName) Validate() error {
	if slices.Contains([]string{n.Name, n.Cluster, n.Node}, "") {
		return fmt.Errorf("a snapshot needs a name, a cluster and a node, but has %q, %q and %q", n.Name, n.Cluster, n.Node)
	}
	if length := len(n.String()); length > maxOwnName {
		return fmt.Errorf("name, cluster and node make a file name of %d bytes, and the limit is %d: shorten one of them", length, maxOwnName)
	}
	return nil
}

func escape(field string) string {
	var out strings.Builder
	for i, c := range []byte(field) {
		alphanumeric := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9'
		// Not first: a name would be hidden, or taken for a flag.
		if alphanumeric || (i > 0 && (c == '.' || c == '-')) {
			out.WriteByte(c)
		} else {
			fmt.Fprintf(&out, "=%02X", c)
		}
	}
	return out.String()
}

func unescape(field string) string {
	text, _ := url.PathUnescape(strings.ReplaceAll(field, "=", "%")) // "" on an error, which fails validation
	return text
}

// ParseOwn reads a name. It accepts only what String would have written.
func ParseOwn(file string) (OwnName, bool) {
	var n OwnName
	var rest string
	rest, n.Encrypted = strings.CutSuffix(file, ".age")
	rest, n.Compressed = strings.CutSuffix(rest, ".zst")
	fields := strings.Split(strings.TrimSuffix(rest, ".db"), "_")
	if len(fields) != 5 {
		return OwnName{}, false
	}
	n.Name, n.Cluster, n.Node = unescape(fields[0]), unescape(fields[2]), unescape(fields[3])
	n.Time, _ = time.Parse(ownTime, fields[1])
	nonce, _ := strconv.ParseUint(fields[4], 16, 32)
	n.Nonce = uint32(nonce)
	return n, n.Name != "" && n.Cluster != "" && n.Node != "" && n.String() == file
}
