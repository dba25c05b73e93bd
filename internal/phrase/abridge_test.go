package phrase

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestAbridge(t *testing.T) {
	sentence := strings.Repeat("a usual sentence ", 40)
	if Abridge(sentence) != sentence {
		t.Error("a usual message is cut")
	}
	for _, value := range []string{strings.Repeat("€", 100_000), strings.Repeat("ab ", 100_000)} {
		got := Abridge("the key is " + value + " which is no number")
		keepsEnds := strings.HasPrefix(got, "the key is") && strings.HasSuffix(got, "no number")
		if len(got) > longestText || !utf8.ValidString(got) || !keepsEnds {
			t.Errorf("got %d bytes: %.200q", len(got), got)
		}
	}
}
