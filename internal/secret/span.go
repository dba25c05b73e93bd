package secret

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"unicode"
)

// A span is a range of bytes to hide.
type span struct{ start, end int }

// merged sorts the spans, and joins those that touch.
func merged(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var list []span
	for _, s := range spans {
		switch last := len(list) - 1; {
		case s.start >= s.end:
		case last >= 0 && s.start <= list[last].end:
			list[last].end = max(list[last].end, s.end)
		default:
			list = append(list, s)
		}
	}
	return list
}

// within returns those of the merged spans that overlap the range.
func within(spans []span, from, to int) []span {
	spans = spans[sort.Search(len(spans), func(i int) bool { return spans[i].end > from }):]
	return spans[:sort.Search(len(spans), func(i int) bool { return spans[i].start >= to })]
}

// hide returns text[from:to] with each of the merged spans replaced by Mask. Line ends stay, so that line numbers hold.
func hide(text string, from, to int, spans []span) string {
	var out strings.Builder
	for _, s := range within(spans, from, to) {
		start, end := max(s.start, from), min(s.end, to)
		out.WriteString(text[from:start])
		for line := range strings.Lines(text[start:end]) {
			if content := strings.TrimSpace(line); content != "" {
				line = strings.Replace(line, content, Mask, 1)
			}
			out.WriteString(line)
		}
		from = end
	}
	return out.String() + text[from:to]
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isInName is true of what the name of a property, variable or option is made of.
func isInName(r rune) bool { return r == '.' || r == '-' || r == '_' || isAlphanumeric(r) }

// runs yields each longest run of the characters, with its offset.
func runs(text string, in func(rune) bool) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := -1
		for i, r := range text {
			switch inside := in(r); {
			case inside && start < 0:
				start = i
			case !inside && start >= 0:
				if !yield(start, text[start:i]) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(start, text[start:])
		}
	}
}

// upTo returns the offset of the first of the characters at or after from, or the text's length.
func upTo(text string, from int, characters string) int {
	if length := strings.IndexAny(text[from:], characters); length >= 0 {
		return from + length
	}
	return len(text)
}
