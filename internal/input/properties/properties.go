// Package properties reads Java properties files, such as Spark's spark-defaults.conf.
package properties

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf16"

	"caplint/internal/input/sitefile"
	"caplint/internal/input/syntax"
	"caplint/internal/jvm"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

const space = " \t\f"

// WhyWide says what becomes of a spark-defaults.conf for which IsWide is true.
const WhyWide = "Spark reads this file as UTF-8, which it is not, and so finds no setting in it"

// IsWide reports whether a file is in UTF-16 or UTF-32.
func IsWide(data []byte) bool { return bytes.IndexByte(data[:min(len(data), 4)], 0) >= 0 }

// ParseSparkDefaults reads spark-defaults.conf as Spark does: a java.util.Properties file in UTF-8, with values trimmed.
func ParseSparkDefaults(path string, data []byte) *xmlconf.Document {
	source := xmlconf.DecodeText(path, data)
	d := Parse(source)
	ignored := xmlconf.Problem{
		Code: ruleid.IgnoredElement, Span: xmlconf.Span{Source: source}, Remedy: "Save the file as UTF-8 with no byte order mark.",
	}
	switch {
	case IsWide(data):
		ignored.Message = WhyWide
		d.Properties, d.Problems = nil, []xmlconf.Problem{ignored}
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")) && len(d.Properties) > 0 && d.Properties[0].Span.Position().Line == 1:
		ignored.Message = "Spark takes the byte order mark for part of the first key, and ignores that setting"
		ignored.Key = d.Properties[0].Name
		d.Properties, d.Problems = d.Properties[1:], append(d.Problems, ignored)
	}
	return d
}

// ParseEmbedded is Properties.load on text, whose offsets place maps to the source.
func ParseEmbedded(source *xmlconf.Source, text string, place func(int) int) *xmlconf.Document {
	d := &xmlconf.Document{Source: source}
	span := func(start, end int) xmlconf.Span {
		return xmlconf.Span{Source: source, Start: place(start), End: place(end)}
	}
	for end := 0; ; {
		start := len(text) - len(strings.TrimLeft(text[end:], space+"\r\n"))
		if start == len(text) {
			return d
		}
		if len(d.Properties)+len(d.Comments) == xmlconf.MaxProperties {
			return sitefile.Failed(source, xmlconf.PastLimit(span(start, start), xmlconf.MaxProperties, "properties in one file"))
		}
		if text[start] == '#' || text[start] == '!' {
			end = syntax.EndOfLine(text, start)
			d.Comments = append(d.Comments, xmlconf.Comment{Text: text[start+1 : end], Span: span(start, end)})
			continue
		}
		name, nameEnd, nameOK := unescape(text, start, "=:"+space)
		valueStart := skipSeparator(text, nameEnd)
		value, valueEnd, valueOK := unescape(text, valueStart, "")
		end = valueEnd
		if !nameOK || !valueOK {
			return sitefile.Failed(source, &xmlconf.Problem{
				Code: ruleid.MalformedInput, Fatal: true, Span: span(start, end), Hadoop: `Malformed \uxxxx encoding.`,
				Message: `\u is not followed by four hexadecimal digits`, Remedy: `Write \\ for a backslash.`,
			})
		}
		valueEnd = valueStart + len(strings.TrimRight(text[valueStart:valueEnd], space))
		value = jvm.Trim(value)
		d.Properties = append(d.Properties, xmlconf.Property{
			Name: name, Value: value, HasValue: value != "",
			Span: span(start, end), NameSpan: span(start, nameEnd), ValueSpan: span(valueStart, valueEnd),
		})
		d.NotePlaceholders(&d.Properties[len(d.Properties)-1])
	}
}

// skipSeparator passes white space, continued lines, and one = or : among them.
func skipSeparator(text string, at int) int {
	for seen := false; at < len(text); {
		switch c := text[at]; {
		case strings.IndexByte(space, c) >= 0:
			at++
		case !seen && (c == '=' || c == ':'):
			at, seen = at+1, true
		case continuation(text[at:]) > 0:
			at += continuation(text[at:])
		default:
			return at
		}
	}
	return at
}

// continuation returns the length of a backslash, a line end and the next line's indent, or 0.
func continuation(text string) int {
	for _, ending := range [...]string{"\\\r\n", "\\\n", "\\\r"} {
		if rest, ok := strings.CutPrefix(text, ending); ok {
			return len(text) - len(strings.TrimLeft(rest, space))
		}
	}
	return 0
}

// unescape reads to the end of the logical line, or to one of stops that is not escaped.
func unescape(text string, at int, stops string) (plain string, end int, ok bool) {
	var b strings.Builder
	var units []uint16
	for stops += "\r\n"; at < len(text) && strings.IndexByte(stops, text[at]) < 0; {
		if strings.HasPrefix(text[at:], `\u`) {
			unit, err := strconv.ParseUint(text[at+2:min(at+6, len(text))], 16, 16)
			if err != nil || at+6 > len(text) {
				return "", at + 2, false
			}
			units, at = append(units, uint16(unit)), at+6
			continue
		}
		b.WriteString(string(utf16.Decode(units)))
		units = nil
		switch {
		case text[at] != '\\':
			b.WriteByte(text[at])
			at++
		case continuation(text[at:]) > 0:
			at += continuation(text[at:])
		case at+1 == len(text):
			at++
		default:
			c := text[at+1]
			if control := strings.IndexByte("tnrf", c); control >= 0 {
				c = "\t\n\r\f"[control]
			}
			b.WriteByte(c)
			at += 2
		}
	}
	return b.String() + string(utf16.Decode(units)), at, true
}

// Parse reads key=value lines, as Spark's file and Ambari's editor have them, or a template of such lines.
func Parse(source *xmlconf.Source) *xmlconf.Document {
	place := func(offset int) int { return offset }
	t := xmlconf.FindTemplate(source.Text, sitefile.IsTemplate(source.Path, source.Text))
	if t == nil {
		return ParseEmbedded(source, source.Text, place)
	}
	d := ParseEmbedded(source, t.Mask('x'), place)
	t.MarkUnknown(d, nil)
	return d
}
