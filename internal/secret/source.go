package secret

import (
	"slices"
	"strings"

	"caplint/xmlconf"
)

// hiddenIn returns what is not to be shown of a file: the secrets of its properties, and all else that may be one.
func (m *Masker) hiddenIn(source *xmlconf.Source) []span {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if spans, ok := m.hidden[source]; ok {
		return spans
	}
	var spans, understood []span
	usesEntities := false
	for p := range m.properties() {
		at := p.ValueSpan
		if at.Source != source || at == p.NameSpan {
			continue
		}
		written := at.Content()
		switch {
		case m.isKey(p.Name):
			usesEntities = usesEntities || strings.Contains(written, "&")
			spans = append(spans, span{at.Start, at.End})
		case strings.TrimSpace(written) == strings.TrimSpace(p.Value) && !strings.Contains(written, "\n"):
			understood = append(understood, span{at.Start, at.End})
			for _, s := range inlineSpans(written) {
				spans = append(spans, span{at.Start + s.start, at.Start + s.end})
			}
		case len(inlineSpans(p.Value)) > 0: // With escapes or variables, it is not known which bytes are the secret.
			spans = append(spans, span{at.Start, at.End})
		}
	}
	if usesEntities {
		spans = append(spans, entityDeclarations(source.Text))
	}
	part := m.partOf(source)
	spans = append(spans, span{0, part.start}, span{part.end, len(source.Text)})
	m.hidden[source] = merged(append(spans, scanText(source.Text, part, merged(understood))...))
	return m.hidden[source]
}

func entityDeclarations(text string) span {
	prolog, _, _ := strings.Cut(text, "<configuration")
	_, declarations, _ := strings.Cut(prolog, "<!ENTITY")
	return span{len(prolog) - len(declarations), len(prolog)}
}

// margin is how far around its own properties a configuration looks into a file that embeds it, and perhaps a thousand more.
const margin = 16 << 10

// partOf returns the whole lines of a file that concern this configuration.
func (m *Masker) partOf(source *xmlconf.Source) span {
	text := source.Text
	whole, part := span{0, len(text)}, span{len(text), 0}
	if slices.ContainsFunc(m.documents, func(d *xmlconf.Document) bool { return d.Source == source && d.Editable }) ||
		slices.ContainsFunc(m.failures, func(at xmlconf.Span) bool { return at.Source == source }) {
		return whole
	}
	for p := range m.properties() {
		if at := p.ValueSpan; at.Source == source {
			part = span{min(part.start, at.Start), max(part.end, at.End)}
		}
	}
	if part.end == 0 {
		return whole
	}
	return span{strings.LastIndexByte(text[:max(part.start-margin, 0)], '\n') + 1, upTo(text, min(part.end+margin, len(text)), "\n")}
}

// Excerpt returns the text of the span.
func (m *Masker) Excerpt(s xmlconf.Span) string {
	return m.replacer.Replace(hide(s.Source.Text, s.Start, s.End, m.hiddenIn(s.Source)))
}

// Hides reports whether the span starts in what may be a secret.
func (m *Masker) Hides(s xmlconf.Span) bool {
	return len(within(m.hiddenIn(s.Source), s.Start, s.Start+1)) > 0
}

// reach is how many bytes away, on its own line or the one before, a secret may be what a parser stumbles on.
const reach = 200

func (m *Masker) hiddenNear(s xmlconf.Span) []span {
	if s.Source == nil || s.End == 0 {
		return nil
	}
	text := s.Source.Text
	at := min(s.Start, len(text))
	from, to := max(at-reach, 0), upTo(text[:min(at+reach, len(text))], at, "\r\n")
	if line := strings.LastIndexByte(text[from:at], '\n'); line >= 0 {
		from += strings.LastIndexByte(text[from:from+line], '\n') + 1
	}
	return within(m.hiddenIn(s.Source), from, to)
}

// IsInDoubt reports whether a parser stumbled at the span, so near a secret that its message may quote any part of it.
func (m *Masker) IsInDoubt(s xmlconf.Span) bool {
	stumbled := slices.ContainsFunc(m.failures, func(at xmlconf.Span) bool { return at.Source == s.Source && at.Start == s.Start })
	return stumbled && len(m.hiddenNear(s)) > 0
}

// TextNear masks, in a message about the span, each word of the secrets near it.
func (m *Masker) TextNear(text string, s xmlconf.Span) string {
	for _, hidden := range m.hiddenNear(s) {
		for _, word := range runs(s.Source.Text[max(hidden.start, s.Start-reach):min(hidden.end, s.Start+reach)], isAlphanumeric) {
			if word != "value" && word != "name" && word != "property" {
				text = maskWhole(text, word)
			}
		}
	}
	return text
}
