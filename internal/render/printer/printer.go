// Package printer writes headings, paragraphs, lists and tables for a terminal or as Markdown, and tables as CSV.
package printer

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"
	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"caplint/internal/phrase"
	"caplint/internal/render/escape"
)

// PageWidth is what text output fits, unless the style is wide.
const PageWidth = 100

// A Tone is the meaning of a colour.
type Tone uint8

const (
	Normal Tone = iota
	Strong
	Faint
	Good
	Caution
	Bad
	Accent
)

var toneAttributes = [...][]color.Attribute{
	Strong: {color.Bold}, Faint: {color.Faint}, Good: {color.FgGreen},
	Caution: {color.FgYellow}, Bad: {color.FgRed, color.Bold}, Accent: {color.FgCyan},
}

// A Printer writes blocks as text or as Markdown. Every method but Raw and Paint escapes what it is given.
type Printer struct {
	out      *bufio.Writer
	Markdown bool
	Style    Style
	started  bool
	err      error
}

// New returns a Printer of text, or of Markdown. Call Flush when all is written.
func New(w io.Writer, markdown bool, style Style) *Printer {
	return &Printer{out: bufio.NewWriter(w), Markdown: markdown, Style: style}
}

// Flush writes what is buffered, and returns any error so far.
func (p *Printer) Flush() error {
	if p.err != nil {
		return p.err
	}
	return p.out.Flush()
}

// Raw writes one line that is already safe. A write error stays in the buffer until it is flushed.
func (p *Printer) Raw(line string) {
	p.started = true
	_, _ = p.out.WriteString(line)
	_ = p.out.WriteByte('\n')
}

// Paint colours text that is already safe.
func (p *Printer) Paint(t Tone, safe string) string {
	if !p.Style.Color || p.Markdown || t == Normal || safe == "" {
		return safe
	}
	c := color.New(toneAttributes[t]...)
	c.EnableColor()
	return c.Sprint(safe)
}

// Gap separates two blocks.
func (p *Printer) Gap() {
	if p.started {
		p.Raw("")
	}
}

// Heading starts a section.
func (p *Printer) Heading(format string, args ...any) {
	p.Gap()
	if p.Markdown {
		p.Raw("### " + markdown(fmt.Sprintf(format, args...)))
		return
	}
	p.Wrapped(Strong, "", fmt.Sprintf(format, args...))
}

// Paragraph wraps its text to the page.
func (p *Printer) Paragraph(t Tone, format string, args ...any) {
	p.Gap()
	text := fmt.Sprintf(format, args...)
	switch {
	case !p.Markdown:
		p.Wrapped(t, "", text)
	case t == Strong || t == Bad || t == Good:
		p.Raw("**" + markdown(text) + "**")
	default:
		p.Raw(markdown(text))
	}
}

// List writes items under one label: as text each on its own line, aligned past the label.
func (p *Printer) List(t Tone, label string, items []string) {
	if len(items) == 0 {
		return
	}
	if !p.Markdown {
		for _, item := range items {
			p.Wrapped(t, label, item)
			label = strings.Repeat(" ", Width(escape.Plain(label)))
		}
		return
	}
	label = strings.TrimSpace(label)
	if label != "" && label != "-" {
		p.Paragraph(Normal, "%s", label)
	}
	p.Gap()
	for _, item := range items {
		p.Raw("- " + markdown(item))
	}
}

// Wrapped writes text after a label, wrapped to the page with later lines indented as far.
func (p *Printer) Wrapped(t Tone, label, text string) {
	label = escape.Plain(label)
	indent := Width(label)
	for _, line := range wrap(plain(text), max(PageWidth-indent, PageWidth/2)) {
		p.Raw(label + p.Paint(t, line))
		label = strings.Repeat(" ", indent)
	}
}

// plain and markdown make text safe, and quote a huge value in part.
func plain(text string) string    { return escape.Plain(phrase.Abridge(text)) }
func markdown(text string) string { return escape.Markdown(phrase.Abridge(text)) }

// wrap breaks text at spaces. A longer word, such as a key, stays whole.
func wrap(text string, limit int) []string {
	if len(text) <= limit {
		return []string{text}
	}
	var lines []string
	start, used, at := 0, 0, 0
	for word := range strings.SplitSeq(text, " ") {
		w := Width(word)
		if used > 0 && used+w > limit {
			lines = append(lines, text[start:at-1])
			start, used = at, 0
		}
		used += w + 1
		at += len(word) + 1
	}
	return append(lines, text[start:])
}

// Width counts terminal columns, whatever the locale.
func Width(text string) int {
	for i := range len(text) {
		if text[i] >= 0x80 || text[i] < ' ' {
			return twwidth.WidthWithOptions(text, twwidth.Options{})
		}
	}
	return len(text)
}

// Shorten cuts text to the limit in columns, marking the cut.
func Shorten(text string, limit int) string {
	if Width(text) <= limit {
		return text
	}
	used := 0
	for i, r := range text {
		used += Width(string(r))
		if used >= limit {
			return text[:i] + "…"
		}
	}
	return text
}

// Style holds the user's choices for text output.
type Style struct {
	Color bool
	// Wide lifts the limit of 100 columns and adds the columns that would not fit.
	Wide bool
	// Explain adds all limits and all arithmetic to the answer.
	Explain bool
}

// Bullets writes a list with a mark before each item.
func (p *Printer) Bullets(items []string) {
	if p.Markdown {
		p.List(Normal, "", items)
		return
	}
	p.Gap()
	for _, item := range items {
		p.List(Normal, "- ", []string{item})
	}
}
