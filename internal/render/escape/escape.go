// Package escape keeps text from a configuration from acting on a terminal, on Markdown or on a spreadsheet.
package escape

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plain makes text safe for one line of a terminal: control characters, and those that reorder
// or hide text, are spelled out.
func Plain(text string) string {
	if !strings.ContainsFunc(text, unsafeRune) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case !unsafeRune(r) || r == utf8.RuneError:
			out.WriteRune(r)
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r == '\t':
			out.WriteString(`\t`)
		case r < 0x100:
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	return out.String()
}

func unsafeRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return r == utf8.RuneError || r == 0xfffe || r == 0xffff || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// Markdown keeps text from becoming markup, a link or a mention.
func Markdown(text string) string {
	text = Plain(text)
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '&':
			out.WriteString("&amp;")
		case r == '@':
			out.WriteString("@&#8203;") // GitHub finds mentions after it has undone backslashes.
		case strings.ContainsRune("\\`*_[]|~#$!", r), r == ':' && strings.HasPrefix(text[i:], "://"),
			r == '.' && strings.HasSuffix(text[:i], "www"), i == 0 && (r == '-' || r == '+' || r == '='):
			out.WriteByte('\\')
			out.WriteRune(r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// CSV keeps a spreadsheet from taking text for a formula.
func CSV(text string) string {
	text = Plain(text)
	if trimmed := strings.TrimLeft(text, " "); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		if _, err := strconv.ParseFloat(text, 64); err != nil {
			return "'" + text
		}
	}
	return text
}

// All returns the cells, each passed through escape.
func All(cells []string, escape func(string) string) []string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = escape(cell)
	}
	return escaped
}
