// Package rendered reads the files that Ansible would write as Hadoop does, with the places of templates and variables in their spans.
package rendered

import (
	"cmp"
	"sort"
	"strings"

	"caplint/internal/input/ansible/play"
	"caplint/internal/jinja"
	"caplint/internal/jinja/syntax"
	"caplint/xmlconf"
)

// A text is a file's content. What could not be rendered stays in it as tags, which xmlconf reads as it does any template's.
type text struct {
	*play.File
	content string
	// pieces are those that wrote it, and ends holds where each ends in it.
	pieces []jinja.Piece
	ends   []int
}

// blockTags make any reader take a text for a template.
const blockTags = "{% if 0 %}{% endif %}"

func newText(f *play.File) *text {
	t := &text{File: f}
	if !f.Rendered {
		t.content = f.Source.Text
		t.pieces = []jinja.Piece{{Literal: true, Span: xmlconf.Span{Source: f.Source.Source, End: len(t.content)}}}
		t.ends = []int{len(t.content)}
		if f.Failure != nil {
			t.content += blockTags
		}
		return t
	}
	var content strings.Builder
	add := func(p jinja.Piece) {
		content.WriteString(p.Text)
		t.pieces, t.ends = append(t.pieces, p), append(t.ends, content.Len())
	}
	var doubt string
	hasUnknown := false
	for _, p := range f.Pieces {
		if p.Comment {
			continue
		}
		tag := jinja.Piece{Span: xmlconf.Span{Source: p.Span.Source, Start: p.Span.Start, End: p.Span.Start}}
		if doubt != p.Doubt && doubt != "" {
			tag.Text = "{% endif %}"
		}
		if doubt != p.Doubt && p.Doubt != "" {
			tag.Text += "{% if " + nameOf(p.Doubt) + " %}"
		}
		doubt = p.Doubt
		if tag.Text != "" {
			add(tag)
		}
		if p.Needs != "" {
			p.Text, hasUnknown = "{{ "+nameOf(p.Needs)+" }}", true
		}
		add(p)
	}
	if doubt != "" {
		content.WriteString("{% endif %}")
	}
	// The reader of allocation files places single unknown values by itself, and gives up on a template.
	if hasUnknown && !strings.Contains(content.String(), "<allocations") {
		content.WriteString(blockTags)
	}
	t.content = content.String()
	return t
}

func nameOf(needs string) string {
	if syntax.IsName(needs) {
		return needs
	}
	return "unknown"
}

// pieceAt returns the index of the piece that wrote the byte at an offset, or the last.
func (t *text) pieceAt(offset int) int { return min(sort.SearchInts(t.ends, offset+1), len(t.ends)-1) }

// within returns the pieces that wrote a span of the content.
func (t *text) within(s xmlconf.Span) []jinja.Piece {
	if len(t.pieces) == 0 {
		return nil
	}
	return t.pieces[t.pieceAt(s.Start) : t.pieceAt(max(s.Start, s.End-1))+1]
}

// place returns the template's text that wrote a span of the content.
func (t *text) place(s xmlconf.Span) xmlconf.Span {
	if len(t.pieces) == 0 {
		return xmlconf.Span{Source: t.Source.Source}
	}
	first, last := t.pieceAt(s.Start), t.pieceAt(max(s.Start, s.End-1))
	at, end := t.pieces[first].Span, t.pieces[last].Span
	if t.pieces[first].Literal {
		at.Start = min(at.End, at.Start+s.Start-t.start(first))
	}
	if t.pieces[last].Literal {
		end.End = min(end.End, end.Start+s.End-t.start(last))
	}
	// A loop or a macro may have gone back, or to another file.
	if end.Source == at.Source && end.End >= at.Start {
		at.End = end.End
	}
	return at
}

func (t *text) start(piece int) int {
	if piece == 0 {
		return 0
	}
	return t.ends[piece-1]
}

// needsOf returns the first thing that is missing for the pieces, or "".
func needsOf(pieces []jinja.Piece) (needs string) {
	for _, p := range pieces {
		needs = cmp.Or(needs, p.Doubt, p.Needs)
	}
	return needs
}
