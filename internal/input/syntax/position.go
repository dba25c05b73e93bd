package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"caplint/xmlconf"
)

// Span returns where the text of a scalar stands, or the start of another node.
func (n *Node) Span(source *xmlconf.Source) xmlconf.Span {
	at := xmlconf.Span{Source: source, Start: n.Start}
	at.End = n.align(source.Text, strings.TrimRightFunc(n.Text, unicode.IsSpace), func(i, offset int) {
		if i == 0 {
			at.Start = offset
		}
	})
	return at
}

// SourceOffsets returns the function that maps each offset in a scalar's text to one in the source.
func (n *Node) SourceOffsets(source *xmlconf.Source) func(int) int {
	offsets := make([]int32, len(n.Text)+1)
	end := n.align(source.Text, n.Text, func(i, offset int) { offsets[i] = int32(offset) })
	offsets[len(n.Text)] = int32(end)
	return func(i int) int { return int(offsets[i]) }
}

// align walks a scalar's value and its written form together, and returns where the value ends. Whatever the
// style, only white space is added or dropped, so the other characters pair up one to one, escaped or not.
func (n *Node) align(written, value string, visit func(i, offset int)) (end int) {
	end = n.Start
	for i, r := range value {
		size, blank := n.unit(written[end:])
		for blank && !isYAMLSpace(r) {
			end += size
			size, blank = n.unit(written[end:])
		}
		for j := i; j == i || j < len(value) && !utf8.RuneStart(value[j]); j++ {
			visit(j, end)
		}
		if blank || !isYAMLSpace(r) {
			end += size
		}
	}
	return end
}

func isYAMLSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\r' }

// unit returns the length of the character or the escape at the start of written, and whether it is white space.
func (n *Node) unit(written string) (size int, blank bool) {
	if n.quote == '\'' && strings.HasPrefix(written, "''") {
		return 2, false
	}
	if n.quote != '"' || len(written) < 2 || written[0] != '\\' {
		r, size := utf8.DecodeRuneInString(written)
		return size, isYAMLSpace(r)
	}
	form := strings.IndexByte("xuU", written[1])
	if form < 0 {
		return 2, strings.IndexByte("ntr \t\r\n", written[1]) >= 0
	}
	size = min(len(written), len(`\u`)+[...]int{2, 4, 8}[form])
	digits := strings.ToLower(strings.TrimLeft(written[2:size], "0"))
	if len(digits) == 4 && "d800" <= digits && digits < "dc00" && strings.HasPrefix(written[size:], `\u`) {
		return min(len(written), 2*size), false
	}
	return size, digits == "9" || digits == "a" || digits == "d" || digits == "20"
}
