package sitefile

import "caplint/xmlconf"

// MoveSpans replaces each position in the document with what move makes of it.
func MoveSpans(d *xmlconf.Document, move func(xmlconf.Span) xmlconf.Span) {
	all := func(spans ...*xmlconf.Span) {
		for _, s := range spans {
			if s.Source != nil {
				*s = move(*s)
			}
		}
	}
	properties := func(list []xmlconf.Property) {
		for i := range list {
			all(&list[i].Span, &list[i].NameSpan, &list[i].ValueSpan)
		}
	}
	properties(d.Properties)
	for e := range d.Root.All() {
		all(&e.Span, &e.NameSpan, &e.ValueSpan, &e.Tag, &e.EndTag, &e.Doctype)
		properties(e.Attributes)
	}
	for i := range d.Comments {
		all(&d.Comments[i].Span)
	}
	for i := range d.Problems {
		all(&d.Problems[i].Span)
	}
	for _, spans := range [...][]xmlconf.Span{d.Placeholders, d.RelativeReferences} {
		for i := range spans {
			all(&spans[i])
		}
	}
}
