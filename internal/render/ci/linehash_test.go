package ci

import (
	"slices"
	"testing"
)

// The answers are those of GitHub's upload-sarif action.
func TestLineHashes(t *testing.T) {
	four := []string{"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"}
	for text, want := range map[string][]string{
		"":                        {"c129715d7a2bc9a3:1"},
		" a\nb\n  \t\tc\n d":      four,
		"a\r\nb\r  \t\tc\r\n   d": four,
	} {
		if got := lineHashes(text); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
