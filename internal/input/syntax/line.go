package syntax

import "strings"

// EndOfLine returns the offset of the first line end at or after from, or the length of the text.
func EndOfLine(text string, from int) int {
	if length := strings.IndexAny(text[from:], "\r\n"); length >= 0 {
		return from + length
	}
	return len(text)
}
