package jvm

import "testing"

// The answers are those of URI.create("s://" + host + ":1").getHost() != null.
func TestIsHost(t *testing.T) {
	for host, want := range map[string]bool{
		"master": true, "rm-1.example.org": true, "example.org.": true, "0.0.0.0": true, "[::1]": true, "7up": true, "123": true,
		"010.1.1.1": true, "hadoop_master": false, "": false, "a..b": false, "-a": false, "a-": false, "a b": false,
		"10.0.0": false, "10.0.0.256": false, "node.1": false, "::1": false, "[a]": false, "a:1": false, "h\u00f4te": false,
	} {
		if got := IsHost(host); got != want {
			t.Errorf("IsHost(%q) = %v", host, got)
		}
	}
}

func TestSplitAuthority(t *testing.T) {
	for address, want := range map[string]Authority{
		"a:1": {"a", "1"}, "a": {"a", ""}, "http://a:1/x": {"a", "1"}, "[::1]:2": {"[::1]", "2"},
		"[::1]": {"[::1]", ""}, "a:1:2": {"a:1", "2"},
	} {
		if got := SplitAuthority(address); got != want {
			t.Errorf("SplitAuthority(%q) = %v", address, got)
		}
	}
}
