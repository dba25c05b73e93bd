package jvm

import (
	"net/netip"
	"strings"
)

// IsHost reports whether java.net.URI takes the text for a host. It takes no underscore, which DNS and /etc/hosts allow.
func IsHost(text string) bool {
	if inner, ok := strings.CutPrefix(text, "["); ok {
		address, err := netip.ParseAddr(strings.TrimSuffix(inner, "]"))
		return err == nil && address.Is6() && strings.HasSuffix(inner, "]")
	}
	labels := strings.Split(strings.TrimSuffix(text, "."), ".")
	octets := 0
	for _, label := range labels {
		if label == "" || label[0] == '-' || label[len(label)-1] == '-' || strings.ContainsFunc(label, isIllegalInHost) {
			return false
		}
		if n, err := ParseInt(label); err == nil && n <= 255 {
			octets++
		}
	}
	if len(labels) == 4 && octets == 4 {
		return !strings.HasSuffix(text, ".")
	}
	return len(labels) == 1 || labels[len(labels)-1][0] > '9'
}

func isIllegalInHost(r rune) bool {
	return r != '-' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
}

// An Authority is the host and port of an address, as written. The port is "" if there is none.
type Authority struct{ Host, Port string }

// SplitAuthority takes the host and port from host:port or a URI, as NetUtils.createSocketAddr does.
func SplitAuthority(address string) Authority {
	if _, rest, ok := strings.Cut(address, "://"); ok {
		address = rest
	}
	if end := strings.IndexAny(address, "/?#"); end >= 0 {
		address = address[:end]
	}
	address = address[strings.IndexByte(address, '@')+1:]
	if colon := strings.LastIndexByte(address, ':'); colon > strings.LastIndexByte(address, ']') {
		return Authority{Host: address[:colon], Port: address[colon+1:]}
	}
	return Authority{Host: address}
}

// IsPort reports whether java.net.URI and InetSocketAddress take the text for a port.
func IsPort(text string) bool {
	n, err := ParseInt(text)
	return err == nil && n <= 65535 && strings.Trim(text, "0123456789") == ""
}
