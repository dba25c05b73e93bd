package phrase

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// The lengths in bytes past which a word, and a whole text, are quoted in part.
const (
	longestWord = 300
	longestText = 1500
)

// Abridge leaves out the middle of a huge text, and of each huge word in it.
func Abridge(text string) string {
	if len(text) <= longestWord {
		return text
	}
	var out strings.Builder
	for word := range strings.SplitAfterSeq(text, " ") {
		out.WriteString(withoutMiddle(word, longestWord))
	}
	if out.Len() > longestText {
		return withoutMiddle(text, longestText)
	}
	return out.String()
}

func withoutMiddle(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	from, to := limit/3, len(text)-limit/3
	for from > 0 && !utf8.RuneStart(text[from]) {
		from--
	}
	for to < len(text) && !utf8.RuneStart(text[to]) {
		to++
	}
	return fmt.Sprintf("%s…(%d more characters)…%s", text[:from], utf8.RuneCountInString(text[from:to]), text[to:])
}
