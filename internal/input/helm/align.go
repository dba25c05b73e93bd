package helm

import (
	"sort"
	"strings"

	"caplint/xmlconf"
)

// An origin is the line of a chart's file that wrote a line of the output. Both are without their indent.
type origin struct {
	// start is the offset of the output's line.
	start int
	line  xmlconf.Span
	// literal is the length of what the two lines start with alike.
	literal int
}

// offset returns the place in the chart of an offset in the output's line, or else fallback.
func (o origin) offset(at, fallback int) int {
	if at-o.start > o.literal {
		return fallback
	}
	return o.line.Start + max(at-o.start, 0)
}

// trimmedLines returns the lines of a span that are not blank.
func trimmedLines(s xmlconf.Span) (lines []xmlconf.Span) {
	at := s.Start
	for line := range strings.Lines(s.Content()) {
		if text := strings.TrimSpace(line); text != "" {
			start := at + strings.Index(line, text)
			lines = append(lines, xmlconf.Span{Source: s.Source, Start: start, End: start + len(text)})
		}
		at += len(line)
	}
	return lines
}

// A template is the lines of one, with where each text stands among them.
type template struct {
	lines  []xmlconf.Span
	byText map[string][]int
	// nextOutput gives for each line the first from there on that has an action which writes text, or len(lines).
	nextOutput []int
}

func newTemplate(source *xmlconf.Source) template {
	t := template{lines: trimmedLines(xmlconf.Span{Source: source, End: len(source.Text)}), byText: map[string][]int{}}
	for i, line := range t.lines {
		t.byText[line.Content()] = append(t.byText[line.Content()], i)
	}
	tags := xmlconf.FindTemplate(source.Text, true)
	words, blanks := tags.Mask('x'), tags.Mask(' ')
	t.nextOutput = make([]int, len(t.lines)+1)
	t.nextOutput[len(t.lines)] = len(t.lines)
	for i := len(t.lines) - 1; i >= 0; i-- {
		t.nextOutput[i] = t.nextOutput[i+1]
		if line := t.lines[i]; words[line.Start:line.End] != blanks[line.Start:line.End] {
			t.nextOutput[i] = i
		}
	}
	return t
}

// lineOf returns the line that most likely wrote the text, given that the template has been followed as far as next.
// A text that stands once in the template is certain, whatever a condition skipped or a loop repeated.
func (t template) lineOf(text string, next int) int {
	same, output := t.byText[text], t.nextOutput[next]
	if len(same) == 1 {
		return same[0]
	}
	if i := sort.SearchInts(same, next); i < len(same) && (same[i] < output || !t.mayWrite(output, text)) {
		return same[i]
	}
	// An action may write many lines, and a loop goes back a few.
	const loopLength = 12
	for _, i := range [...]int{output, next - 1} {
		if t.mayWrite(i, text) {
			return i
		}
	}
	for i := t.nextOutput[max(next-loopLength, 0)]; i < min(next+loopLength, len(t.lines)); i = t.nextOutput[i+1] {
		if t.mayWrite(i, text) {
			return i
		}
	}
	return min(next, len(t.lines)-1)
}

// mayWrite reports whether the line has an action, and starts as the text does.
func (t template) mayWrite(i int, text string) bool {
	if i < 0 || i >= len(t.lines) || t.nextOutput[i] != i {
		return false
	}
	literal, _, _ := strings.Cut(t.lines[i].Content(), "{{")
	return strings.HasPrefix(text, strings.TrimSpace(literal))
}

// align finds the origin of each line of a manifest. What the template does not spell out may stand in the chart's values.
func align(output xmlconf.Span, source, values *xmlconf.Source) []origin {
	t, inValues := newTemplate(source), valueLines(values)
	origins := []origin{{start: output.Start, line: xmlconf.Span{Source: source}}}
	if len(t.lines) == 0 {
		return origins
	}
	next, key := 0, ""
	for _, line := range trimmedLines(output) {
		text := line.Content()
		i := t.lineOf(text, next)
		from := t.lines[i]
		if t.mayWrite(i, text) && strings.HasPrefix(from.Content(), "{{") {
			next = i
		} else {
			next = i + 1
		}
		if name, ok := between(text, "<name>", "</name>"); ok {
			key = name
		}
		if value, ok := between(text, "<value>", "</value>"); ok && from.Content() != text && inValues[key+": "+value].Source != nil {
			from = inValues[key+": "+value]
		}
		origins = append(origins, origin{start: line.Start, line: from, literal: commonLength(text, from.Content())})
	}
	return origins
}

// valueLines returns the lines of values.yaml by their "key: value", without quotes.
func valueLines(values *xmlconf.Source) map[string]xmlconf.Span {
	lines := map[string]xmlconf.Span{}
	if values != nil {
		for _, line := range trimmedLines(xmlconf.Span{Source: values, End: len(values.Text)}) {
			key, value, _ := strings.Cut(line.Content(), ": ")
			value, _, _ = strings.Cut(value, " #")
			lines[strings.Trim(key, `"' `)+": "+strings.Trim(value, `"' `)] = line
		}
	}
	return lines
}

func between(text, opening, closing string) (inside string, found bool) {
	_, rest, opened := strings.Cut(text, opening)
	inside, _, closed := strings.Cut(rest, closing)
	return inside, opened && closed
}

func commonLength(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
