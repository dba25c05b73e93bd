package xmlconf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beevik/etree"
	"golang.org/x/text/encoding"
)

// ErrNotEditable is returned for a property or a file whose text is not plain enough to change safely.
var ErrNotEditable = errors.New("not written as plain XML elements")

// A Pair is a property to write, with an optional comment to go above it.
type Pair struct{ Name, Value, Comment string }

// A rootElement records the tags of a file's root. They are the same span for <configuration/>.
type rootElement struct {
	name             string
	startTag, endTag Span
}

// Content returns the text that the span covers.
func (s Span) Content() string {
	if s.Source == nil {
		return ""
	}
	return s.Source.Text[s.Start:s.End]
}

// isPlain reports whether the property is an element of a file, and not the text of an entity or of another format.
func (p *Property) isPlain() bool {
	s := p.Span.Source
	return s != nil && s.isXML && !p.fromEntity &&
		p.NameSpan.Source == s && p.ValueSpan.Source == s
}

// SetValue returns the edit that gives the property another value. Comments within the value stay.
func (p *Property) SetValue(value string) (Edit, error) {
	switch {
	case !p.isPlain() || !p.HasValue && p.ValueSpan == p.NameSpan:
		return Edit{}, ErrNotEditable
	case !p.HasValue:
		return Edit{p.ValueSpan, "<value>" + escape(value) + "</value>" + commentsIn(p.ValueSpan.Content())}, nil
	}
	return replaceText(p.ValueSpan, value, true), nil
}

// Rename returns the edit that gives the property another name.
func (p *Property) Rename(name string) (Edit, error) {
	if !p.isPlain() {
		return Edit{}, ErrNotEditable
	}
	return replaceText(p.NameSpan, name, false), nil
}

func replaceText(at Span, text string, withPadding bool) Edit {
	all := at.Source.Text
	if isQuote(all[at.Start-1]) {
		return Edit{at, strings.NewReplacer(`"`, "&quot;", "'", "&apos;", "\n", "&#10;", "\t", "&#9;").Replace(escape(text))}
	}
	for withPadding && isSpace(all[at.Start-1]) {
		at.Start--
	}
	for withPadding && isSpace(all[at.End]) {
		at.End++
	}
	return Edit{at, strings.ReplaceAll(escape(text), "\n", at.Source.lineEnd()) + commentsIn(at.Content())}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func escape(text string) string {
	var b bytes.Buffer
	etree.NewText(text).WriteTo(&b, &etree.WriteSettings{CanonicalText: true})
	return b.String()
}

func commentsIn(content string) (comments string) {
	for {
		start := strings.Index(content, "<!")
		if start < 0 {
			return comments
		}
		content = content[start:]
		if !strings.HasPrefix(content, "<!--") {
			_, content, _ = strings.Cut(content, "]]>")
			continue
		}
		body, after, _ := strings.Cut(content[len("<!--"):], "-->")
		comments, content = comments+"<!--"+body+"-->", after
	}
}

// Remove returns the edit that deletes the property, and its lines if it has them to itself.
func (p *Property) Remove() (Edit, error) {
	if !p.isPlain() {
		return Edit{}, ErrNotEditable
	}
	at := p.Span
	indent, first := indentOf(at)
	after := strings.TrimLeft(at.Source.Text[at.End:], " \t")
	for _, lineEnd := range [...]string{"\r\n", "\n", "\r"} {
		if first && strings.HasPrefix(after, lineEnd) {
			return Edit{Span: Span{at.Source, at.Start - len(indent), len(at.Source.Text) - len(after) + len(lineEnd)}}, nil
		}
	}
	return Edit{Span: at}, nil
}

// indentOf returns the white space before a span, and whether nothing else precedes it on its line.
func indentOf(at Span) (indent string, first bool) {
	before := strings.TrimRight(at.Source.Text[:at.Start], " \t")
	return at.Source.Text[len(before):at.Start], before == "" || before[len(before)-1] == '\n' || before[len(before)-1] == '\r'
}

// lineEnd returns what ends the first line. It goes by the index of lines, since a file may be one long line.
func (s *Source) lineEnd() string {
	starts := s.lines()
	if len(starts) == 1 {
		return "\n"
	}
	first := s.Text[:starts[1]]
	return first[len(strings.TrimRight(first, "\r\n")):]
}

// Edited returns the source's text with the edits made. Insertions at one place keep their order.
func (s *Source) Edited(edits []Edit) (string, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End) })
	var b strings.Builder
	done := 0
	for _, e := range edits {
		if e.Span.Source != s || e.Span.Start < done || e.Span.End < e.Span.Start || e.Span.End > len(s.Text) {
			return "", fmt.Errorf("%s: the edits overlap, or belong to another file", s.Path)
		}
		b.WriteString(s.Text[done:e.Span.Start])
		b.WriteString(e.Text)
		done = e.Span.End
	}
	b.WriteString(s.Text[done:])
	return b.String(), nil
}

// Apply returns the file's bytes with the edits made, in its own encoding and with its byte order mark.
// It fails rather than change any other byte. With no edits it returns the bytes that were read.
func (s *Source) Apply(edits []Edit) ([]byte, error) {
	text, err := s.Edited(edits)
	if err != nil || s.codec == nil {
		return []byte(s.bom + text), err
	}
	if same, err := s.codec.NewEncoder().String(s.Text); err != nil || same != string(s.original) {
		return nil, fmt.Errorf("%s: it has bytes that its encoding cannot write back as they are", s.Path)
	}
	text, err = encoding.HTMLEscapeUnsupported(s.codec.NewEncoder()).String(text)
	return []byte(s.bom + text), err
}
