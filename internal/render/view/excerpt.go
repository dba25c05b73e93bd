package view

import (
	"strings"
	"unicode/utf8"

	"caplint/internal/render/escape"
	"caplint/internal/render/printer"
	"caplint/xmlconf"
)

// An Excerpt is the line that a span starts on, made safe for a terminal and cut to fit the page.
type Excerpt struct {
	Line                  int
	Before, Marked, After string
}

const (
	excerptWidth = printer.PageWidth - 10
	// excerptLead is what is kept before the mark where a line has to be cut.
	excerptLead = 24
)

// Excerpt reports false for a span that marks no text, or what may be a secret.
func (s Subject) Excerpt(span xmlconf.Span) (Excerpt, bool) {
	if span.Source == nil || span.End == 0 || span.Start > len(span.Source.Text) || s.masker().Hides(span) || s.masker().IsInDoubt(span) {
		return Excerpt{}, false
	}
	text := span.Source.Text
	end := min(max(span.End, span.Start), len(text))
	from := runeStart(text, max(span.Start-excerptWidth, 0))
	to := runeStart(text, min(span.Start+2*excerptWidth, len(text)))
	from += strings.LastIndexAny(text[from:span.Start], "\r\n") + 1
	if lineEnd := strings.IndexAny(text[span.Start:to], "\r\n"); lineEnd >= 0 {
		to = span.Start + lineEnd
	}
	end = min(end, to)
	piece := func(start, end int) string {
		masked := s.masker().Excerpt(xmlconf.Span{Source: span.Source, Start: start, End: end})
		return escape.Plain(strings.ReplaceAll(masked, "\t", "    "))
	}
	e := Excerpt{span.Position().Line, piece(from, span.Start), piece(span.Start, end), strings.TrimRight(piece(end, to), " ")}
	if before := []rune(e.Before); len(before) > excerptLead && printer.Width(e.Before)+printer.Width(e.Marked) > excerptWidth {
		e.Before = "…" + string(before[len(before)-excerptLead:])
	}
	e.Marked = printer.Shorten(e.Marked, excerptWidth-printer.Width(e.Before))
	e.After = printer.Shorten(e.After, max(excerptWidth-printer.Width(e.Before)-printer.Width(e.Marked), 1))
	return e, true
}

func runeStart(text string, at int) int {
	for at > 0 && at < len(text) && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}
