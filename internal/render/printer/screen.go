package printer

import (
	"slices"
	"strings"
)

// ScreenHeight is the most lines that Screen writes.
const ScreenHeight = 20

// A Block is one part of an answer that is to fit a screen.
type Block struct {
	Write func(p *Printer)
	// Optional blocks are left out, the last first, before any other is cut.
	Optional bool
}

// Screen writes a whole answer and then the footer, which says where to find more, in ScreenHeight lines at most.
// Markdown and the wide style have no such bound.
func (p *Printer) Screen(footer string, blocks ...Block) {
	if p.Markdown || p.Style.Wide {
		for _, b := range blocks {
			b.Write(p)
		}
		return
	}
	const room = ScreenHeight - 1
	texts, height := make([][]string, len(blocks)), 0
	for i, b := range blocks {
		texts[i] = p.linesOf(b, height > 0)
		height += len(texts[i])
	}
	if height > room {
		footer += " It has what did not fit here, too."
	}
	for i, b := range slices.Backward(blocks) {
		if height > room && b.Optional {
			height, texts[i] = height-len(texts[i]), nil
		}
	}
	for ; height > room; height-- {
		p.cutLongest(texts)
	}
	for _, line := range slices.Concat(texts...) {
		p.Raw(line)
	}
	if height < room {
		p.Gap()
	}
	p.Raw(p.Paint(Faint, footer))
}

func (p *Printer) linesOf(b Block, started bool) []string {
	var text strings.Builder
	inner := New(&text, false, p.Style)
	inner.started = started
	b.Write(inner)
	if err := inner.Flush(); err != nil {
		p.err = err
	}
	lines := strings.Split(text.String(), "\n")
	return lines[:len(lines)-1]
}

// cutLongest takes a line from the longest block, and marks the cut.
func (p *Printer) cutLongest(texts [][]string) {
	longest := 0
	for i := range texts {
		if len(texts[i]) >= len(texts[longest]) {
			longest = i
		}
	}
	kept := texts[longest][:len(texts[longest])-1]
	if len(kept) > 0 {
		kept[len(kept)-1] = p.Paint(Faint, "…")
	}
	texts[longest] = kept
}

// Labelled writes a sentence after a label, which in text is padded so that those of one answer line up.
func (p *Printer) Labelled(t Tone, label, text string) {
	const width = len("Limit: ")
	switch {
	case text == "":
	case p.Markdown:
		p.Paragraph(Normal, "%s: %s", label, text)
	default:
		p.Wrapped(t, label+": "+strings.Repeat(" ", max(width-len(label+": "), 0)), text)
	}
}
