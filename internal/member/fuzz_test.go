package member

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzAddresses(f *testing.F) {
	for _, text := range []string{"10.20.0.2", "[FD00::1]", "::ffff:1.2.3.4", "Node.Example.", "fe80::1%eth0", "https://[fd00::1]:2380/", "http://a:02380", "0xFFF7"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if host, err := ParseHost(text); err == nil {
			again, err := ParseHost(string(host))
			require.NoError(t, err)
			require.Equal(t, host, again, "one host has one spelling")
			m := Member{PeerURLs: []string{URL{"https", host, 2380}.String()}}
			require.True(t, m.IsAt([]Host{host}, 2380), "a member at that host is found")
			require.False(t, m.IsAt([]Host{host + "1", host[1:]}, 0), "a part of it finds nothing")
		}
		if url, err := ParseURL(text); err == nil {
			again, err := ParseURL(url.String())
			require.NoError(t, err)
			require.Equal(t, url, again)
		}
		if id, err := ParseID(text); err == nil {
			again, err := ParseID(id.String())
			require.NoError(t, err)
			require.Equal(t, id, again)
		}
	})
}
