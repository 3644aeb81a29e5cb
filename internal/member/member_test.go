package member

import (
	"errors"
	"fmt"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"etcdops/internal/proptest"
)

// at makes members with the IDs 1, 2, … and the names m1, m2, ….
func at(urls ...string) List {
	var members List
	for i, url := range urls {
		members = append(members, Member{ID: ID(i + 1), Name: fmt.Sprint("m", i+1), PeerURLs: []string{url}})
	}
	return members
}

func idOf(m *Member) ID {
	if m == nil {
		return 0
	}
	return m.ID
}

func TestAHostMatchesOnlyItself(t *testing.T) {
	members := at("https://10.20.0.1:2380", "https://10.20.0.2:2380", "https://10.20.0.21:2380", "https://110.20.0.2:2380",
		"https://[fd00::1]:2380", "https://[fd00::1:2]:2380", "http://Etcd-A.example.:12380", "https://10.0.0.7:2380")
	members[7].Name, members[7].ClientURLs = "ip-10-0-0-1", []string{"https://10.0.0.1:2379"}
	members[0].PeerURLs = append(members[0].PeerURLs, "https://192.0.2.1:2380")
	for text, want := range map[string]ID{
		"10.20.0.2": 2, "10.20.0.21": 3, "::ffff:10.20.0.2": 2, " 10.20.0.2\n": 2, "192.0.2.1": 1,
		"fd00::1": 5, "[fd00::1]": 5, "FD00:0:0:0:0:0:0:0001": 5, "fd00::1:2": 6,
		"etcd-a.example": 7, "ETCD-A.EXAMPLE.": 7, "etcd-a": 0, "example": 0,
		"10.0.0.1": 0, "ip-10-0-0-1": 0, "m2": 0,
	} {
		host, err := ParseHost(text)
		require.NoError(t, err, text)
		found, err := Selector{Hosts: []Host{host}}.Find(members)
		require.NoError(t, err, text)
		require.Equal(t, want, idOf(found), text)
	}
}

func TestWhatCannotBeAHostIsRefused(t *testing.T) {
	for _, text := range []string{"", "10.20.0", "10.20.0.02", "10.20.0.256", "10.20.0.2:2380", "https://10.20.0.2", "10.20.0.0/24", "10.20.0.*", "[name]", "a b", "[fd00::1]:2380"} {
		_, err := ParseHost(text)
		require.Error(t, err, text)
	}
	for _, text := range []string{"10.0.0.1:2380", "https://10.0.0.1", "ftp://h:1", "https://fd00::1:2380", "https://h:0", "https://h:99999", "https://h:1/x", "https://u:secret@h:1"} {
		_, err := ParseURL(text)
		require.Error(t, err, text)
		require.NotContains(t, err.Error(), "secret")
	}
}

func TestAddressesMatchExactlyWhenEqual(t *testing.T) {
	part := rapid.SampledFrom([]byte{0, 1, 2, 21, 22, 121, 212})
	address := rapid.Custom(func(t *rapid.T) netip.Addr {
		a, b := part.Draw(t, "a"), part.Draw(t, "b")
		if rapid.Bool().Draw(t, "v6") {
			return netip.AddrFrom16([16]byte{0: 0xfd, 13: a, 15: b})
		}
		return netip.AddrFrom4([4]byte{a, 20, 0, b})
	})
	proptest.Check(t, func(t *rapid.T) {
		peer, asked := address.Draw(t, "peer"), address.Draw(t, "asked")
		host, err := ParseHost(rapid.SampledFrom([]string{asked.String(), netip.AddrFrom16(asked.As16()).StringExpanded()}).Draw(t, "spelling"))
		require.NoError(t, err)
		require.Equal(t, peer == asked, at("https://" + netip.AddrPortFrom(peer, 2380).String())[0].IsAt([]Host{host}, 0))
	})
}

func TestSelectorsMustAgree(t *testing.T) {
	members := at("https://10.0.0.1:2380", "https://10.0.0.1:2382", "https://10.0.0.3:2380")
	_, err := Selector{Hosts: []Host{"10.0.0.1"}}.Find(members)
	require.ErrorContains(t, err, "matches 2 members: 1 (m1, https://10.0.0.1:2380), 2 (m2")
	found, err := Selector{Hosts: []Host{"10.0.0.1"}, Port: 2382}.Find(members)
	require.NoError(t, err)
	require.Equal(t, ID(2), found.ID)
	_, err = Selector{Hosts: []Host{"10.0.0.9"}, Name: "m3"}.Find(members)
	require.ErrorContains(t, err, "host 10.0.0.9 finds no member, but name m3 finds 3")
	_, err = Selector{ID: 1, Name: "m3"}.Find(members)
	require.ErrorContains(t, err, "disagree")
	_, err = Selector{}.Find(members)
	require.Error(t, err)

	require.NoError(t, Selector{Name: "gone"}.ProvesAbsence(members))
	members[2].Name = ""
	require.ErrorContains(t, Selector{Name: "gone"}.ProvesAbsence(members), "no name yet")
	require.NoError(t, Selector{Hosts: []Host{"10.0.0.9"}}.ProvesAbsence(members))
}

func TestIDsAreHexadecimal(t *testing.T) {
	for text, want := range map[string]ID{"fffffffffffffff7": 0xfffffffffffffff7, "1234567890123456": 0x1234567890123456, "0xAB": 0xab, "00ab": 0xab} {
		got, err := ParseID(text)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
	for _, text := range []string{"0", "18446744073709551607", "1.2e+19", "-1", "xyz"} {
		_, err := ParseID(text)
		require.Error(t, err, text)
	}
}

func TestAnInventoryHostFindsOnlyItsOwnMember(t *testing.T) {
	members := at("https://10.0.0.1:2380", "https://10.0.0.2:2380", "https://10.0.0.3:2380")
	type hosts = map[string][]string
	for name, c := range map[string]struct {
		inventory hosts
		id, want  ID
		problem   string
	}{
		"by address":                 {inventory: hosts{"x": {"alias!", "http://10.0.0.3:1"}}, want: 3},
		"gone":                       {inventory: hosts{"x": {"10.0.0.9"}, "rest": {"10.0.0.1", "10.0.0.2", "10.0.0.3"}}},
		"a stray":                    {inventory: hosts{"x": nil, "rest": {"10.0.0.1", "10.0.0.2"}}, problem: "no inventory host: 3 (m3"},
		"a stray, by its ID":         {inventory: hosts{"x": nil, "rest": {"10.0.0.1", "10.0.0.2"}}, id: 3, want: 3},
		"a stray, and a mistyped ID": {inventory: hosts{"x": nil, "rest": {"10.0.0.1", "10.0.0.2"}}, id: 9, problem: "no inventory host"},
		"a shared gateway":           {inventory: hosts{"x": {"10.0.0.1"}, "y": {"10.0.0.1"}}, problem: "several inventory hosts: x, y"},
		"another host's ID":          {inventory: hosts{"x": nil, "y": {"10.0.0.1"}}, id: 1, problem: "belongs to y"},
		"an ID against the address":  {inventory: hosts{"x": {"10.0.0.2"}}, id: 9, problem: "disagree"},
		"two members":                {inventory: hosts{"x": {"10.0.0.2", "10.0.0.3"}}, problem: "matches 2 members"},
		"not in the inventory":       {inventory: hosts{}, problem: "no host x"},
	} {
		found, err := ParseInventory(c.inventory).Find(members, "x", c.id)
		if c.problem != "" {
			require.ErrorContains(t, err, c.problem, name)
		} else {
			require.NoError(t, err, name)
		}
		require.Equal(t, c.want, idOf(found), name)
	}
}

func TestTwoOfFourAreNoQuorum(t *testing.T) {
	down := errors.New("down")
	require.Equal(t, -1, Faults{1: down, 2: down}.CanLose(at("", "", "", "")))
	require.Equal(t, 0, Faults{1: down}.CanLose(at("", "", "", "")))
}

func TestARemovalIsAllowedExactlyWhenAHealthyMajorityRemains(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		members, faults := at(make([]string, rapid.IntRange(1, 7).Draw(t, "size"))...), Faults{}
		up, down := 0, 0
		for i := range members {
			members[i].Learner = i > 0 && rapid.IntRange(0, 4).Draw(t, "learner") == 0
			isDown := rapid.Bool().Draw(t, "down")
			if isDown {
				faults[members[i].ID] = errors.New("down")
			}
			switch {
			case i == 0 || members[i].Learner:
			case isDown:
				down++
			default:
				up++
			}
		}
		require.Equal(t, up > down, CheckRemoval(members, members[:1], faults, false) == nil)
		require.Equal(t, up+down > 0, CheckRemoval(members, members[:1], faults, true) == nil)
	})
}
