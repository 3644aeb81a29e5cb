// Package member holds the rules about a cluster's members: which one is meant, and what quorum allows.
// It does no I/O.
package member

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ID identifies a member or a cluster. It is a hexadecimal string in JSON, which has no 64-bit integers.
type ID uint64

// ParseID reads an ID as etcdctl prints it. Decimal digits alone are hexadecimal too.
func ParseID(text string) (ID, error) {
	id, err := strconv.ParseUint(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "0x"), 16, 64)
	if err != nil || id == 0 {
		return 0, fmt.Errorf("%q is not an ID: give up to 16 hexadecimal digits, in quotes, as `etcdctl member list` prints them", text)
	}
	return ID(id), nil
}

func (id ID) String() string { return strconv.FormatUint(uint64(id), 16) }

// MarshalText implements encoding.TextMarshaler.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// Member is one entry of the member list.
type Member struct {
	ID         ID       `json:"id" doc:"The member's ID, in hexadecimal."`
	Name       string   `json:"name" doc:"Its name. Empty until it has started."`
	PeerURLs   []string `json:"peer_urls" doc:"Where the other members reach it."`
	ClientURLs []string `json:"client_urls" doc:"Where clients reach it. Empty until it has started."`
	Learner    bool     `json:"learner" doc:"Whether it has no vote yet."`
	Started    bool     `json:"started" doc:"Whether it has ever joined the cluster."`
}

func (m Member) String() string {
	name := m.Name
	if name == "" {
		name = "unstarted"
	}
	return fmt.Sprintf("%s (%s, %s)", m.ID, name, strings.Join(m.PeerURLs, " "))
}

// Role is "voter" or "learner".
func (m Member) Role() string {
	if m.Learner {
		return "learner"
	}
	return "voter"
}

// List is some or all of a cluster's members.
type List []Member

// Where returns the members for which keep is true.
func (l List) Where(keep func(Member) bool) List {
	var kept List
	for _, m := range l {
		if keep(m) {
			kept = append(kept, m)
		}
	}
	return kept
}

// Get returns the member with the ID, or nil.
func (l List) Get(id ID) *Member {
	if i := slices.IndexFunc(l, func(m Member) bool { return m.ID == id }); i >= 0 {
		return &l[i]
	}
	return nil
}

// Has reports whether a member has the ID.
func (l List) Has(id ID) bool { return l.Get(id) != nil }

// Without returns the members that are not among gone.
func (l List) Without(gone ...Member) List {
	return l.Where(func(m Member) bool { return !List(gone).Has(m.ID) })
}

// Voters returns the members that count toward quorum.
func (l List) Voters() List { return l.Where(func(m Member) bool { return !m.Learner }) }

func (l List) String() string {
	if len(l) == 0 {
		return "no member"
	}
	texts := make([]string, len(l))
	for i, m := range l {
		texts[i] = m.String()
	}
	return strings.Join(texts, ", ")
}

// Lines prints one member a line, for a diff.
func (l List) Lines() string {
	var lines strings.Builder
	for _, m := range l {
		fmt.Fprintln(&lines, m, m.Role())
	}
	return lines.String()
}

// Table prints the list for a person, headings first.
func (l List) Table() [][]string {
	rows := [][]string{{"ID", "NAME", "ROLE", "PEER URLS", "CLIENT URLS"}}
	for _, m := range l {
		rows = append(rows, []string{m.ID.String(), m.Name, m.Role(), strings.Join(m.PeerURLs, ","), strings.Join(m.ClientURLs, ",")})
	}
	return rows
}
