package member

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Host is an IP address or a DNS name in its one canonical spelling, so that == compares hosts.
type Host string

var (
	dnsName       = regexp.MustCompile(`^[a-z0-9_][a-z0-9_-]*(\.[a-z0-9_-]+)*$`)
	interfaceName = regexp.MustCompile(`^[A-Za-z0-9_.-]*$`)
	digitsAndDots = regexp.MustCompile(`^[0-9.]+$`)
)

// ParseHost refuses what cannot be a host, such as a URL or a mistyped address,
// because matching nothing would read as "already gone".
func ParseHost(text string) (Host, error) {
	bare := strings.TrimSpace(text)
	if strings.HasPrefix(bare, "[") && strings.HasSuffix(bare, "]") {
		bare = bare[1 : len(bare)-1]
	}
	if address, err := netip.ParseAddr(bare); err == nil && interfaceName.MatchString(address.Zone()) {
		return Host(address.Unmap().String()), nil
	}
	name := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), ".")
	if !dnsName.MatchString(name) || digitsAndDots.MatchString(name) {
		return "", fmt.Errorf("%q is not an IP address or a DNS name: give it without a scheme, a port or a mask", text)
	}
	return Host(name), nil
}

// URL is a peer or client URL in canonical form.
type URL struct {
	Scheme string
	Host   Host
	Port   int64
}

// ParseURL reads http://host:port or https://host:port.
func ParseURL(text string) (URL, error) {
	if strings.Contains(text, "@") {
		return URL{}, errors.New("a URL must not hold a user name or a password")
	}
	malformed := fmt.Errorf("%q is not a URL of the form https://host:port (an IPv6 address goes in brackets)", text)
	parsed, err := url.Parse(strings.TrimSpace(text))
	if err != nil || (parsed.Scheme != "http" && parsed.Scheme != "https") || strings.Trim(parsed.Path, "/")+parsed.RawQuery+parsed.Fragment != "" {
		return URL{}, malformed
	}
	hostText, portText, err := net.SplitHostPort(parsed.Host)
	if err != nil {
		return URL{}, malformed
	}
	host, hostErr := ParseHost(hostText)
	port, portErr := strconv.ParseUint(portText, 10, 16)
	if hostErr != nil || portErr != nil || port == 0 {
		return URL{}, malformed
	}
	return URL{parsed.Scheme, host, int64(port)}, nil
}

// Address is host:port, for dialling.
func (u URL) Address() string { return net.JoinHostPort(string(u.Host), strconv.FormatInt(u.Port, 10)) }

func (u URL) String() string { return (&url.URL{Scheme: u.Scheme, Host: u.Address()}).String() }

// Peers returns the member's peer URLs, less any that are not network addresses.
func (m Member) Peers() []URL {
	var peers []URL
	for _, text := range m.PeerURLs {
		if peer, err := ParseURL(text); err == nil {
			peers = append(peers, peer)
		}
	}
	return peers
}

// Using returns the members that have a peer URL at the address of one of urls, whatever its scheme.
func (l List) Using(urls []URL) List {
	return l.Where(func(m Member) bool {
		return slices.ContainsFunc(urls, func(u URL) bool { return m.IsAt([]Host{u.Host}, u.Port) })
	})
}

// IsAt reports whether a peer URL's host equals one of hosts, at port unless that is 0.
func (m Member) IsAt(hosts []Host, port int64) bool {
	return slices.ContainsFunc(m.Peers(), func(peer URL) bool {
		return slices.Contains(hosts, peer.Host) && (port == 0 || port == peer.Port)
	})
}
