package xmlconf

import (
	"bytes"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// Append returns the edit that adds properties at the end of the file, laid out as its last property is.
func (d *Document) Append(pairs ...Pair) (Edit, error) {
	if !d.Editable || d.root.name == "" || d.root.name == "property" {
		return Edit{}, ErrNotEditable
	}
	style, end := d.style(), d.root.endTag
	text := style.write(pairs)
	if end == d.root.startTag {
		return Edit{Span{d.Source, end.End - len("/>"), end.End}, ">" + style.lineEnd + text + "</" + d.root.name + ">"}, nil
	}
	indent, first := indentOf(end)
	if !first {
		return Edit{Span{d.Source, end.Start, end.Start}, style.lineEnd + text}, nil
	}
	return Edit{Span{d.Source, end.Start - len(indent), end.Start - len(indent)}, text}, nil
}

// NewFile returns a site file that holds the properties.
func NewFile(pairs ...Pair) []byte {
	return []byte("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<configuration>\n" + usualStyle().write(pairs) + "</configuration>\n")
}

// A style is the layout of a property: the indents of its tags and of its fields, unless all share one line.
type style struct {
	outer, inner, lineEnd string
	oneLine               bool
}

func usualStyle() style { return style{outer: "  ", inner: "    ", lineEnd: "\n"} }

func (d *Document) style() style {
	s := usualStyle()
	s.lineEnd = d.Source.lineEnd()
	for _, p := range slices.Backward(d.Properties) {
		outer, first := indentOf(p.Span)
		if p.Span.Source == d.Source && p.isPlain() && first {
			s.outer, s.inner, s.oneLine = outer, outer+"  ", !strings.ContainsAny(p.Span.Content(), "\r\n")
			if name := strings.Index(p.Span.Content(), "<name"); name >= 0 {
				if inner, first := indentOf(Span{d.Source, p.Span.Start + name, p.Span.End}); first {
					s.inner = inner
				}
			}
			break
		}
	}
	return s
}

func (s style) write(pairs []Pair) string {
	var b bytes.Buffer
	settings := &etree.WriteSettings{CanonicalText: true, CanonicalEndTags: true}
	for _, pair := range pairs {
		if pair.Comment != "" {
			b.WriteString(s.outer)
			text := strings.ReplaceAll(strings.ReplaceAll(pair.Comment, "--", "- -"), "--", "- -")
			etree.NewComment(" "+text+" ").WriteTo(&b, settings)
			b.WriteString("\n")
		}
		property := etree.NewElement("property")
		newLine := func(indent string) {
			if !s.oneLine {
				property.CreateText("\n" + indent)
			}
		}
		newLine(s.inner)
		property.CreateElement("name").SetText(pair.Name)
		newLine(s.inner)
		property.CreateElement("value").SetText(pair.Value)
		newLine(s.outer)
		b.WriteString(s.outer)
		property.WriteTo(&b, settings)
		b.WriteString("\n")
	}
	return strings.ReplaceAll(b.String(), "\n", s.lineEnd)
}
