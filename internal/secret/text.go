package secret

import "strings"

// A scanner finds what may be a secret in a file's text, without trusting the file to be well-formed. In doubt it takes more.
type scanner struct {
	text  string
	isXML bool
	found []span
	// lineEnd and propertyEnd are where the last line and the last element that were taken end. No text is gone over twice.
	lineEnd, propertyEnd int
}

// scanText goes over a part of the text. It leaves out the values in understood, whose secrets the caller knows exactly.
func scanText(text string, part span, understood []span) []span {
	text = text[part.start:part.end]
	s := scanner{text: text, isXML: containsAny(text, "<property", "<name", "<value"), found: credentials(text)}
	for start, name := range runs(text, isInName) {
		end := start + len(name)
		if name == "property" || name == "name" || name == "value" {
			continue
		}
		_, assigns := valueAfter(text, name, end)
		if (assigns || Key(name)) && len(within(understood, part.start+start, part.start+end)) == 0 {
			s.takeAround(start, end, assigns)
		}
	}
	for i, found := range s.found {
		s.found[i] = span{part.start + found.start, part.start + found.end}
	}
	return s.found
}

// takeAround takes what may be the value of the key between the offsets.
func (s *scanner) takeAround(start, end int, assigns bool) {
	before, after := strings.TrimRight(s.text[:start], blanks+`"'\`), strings.TrimLeft(s.text[end:], " \t"+`"'\`)
	isName := endsWithAny(before, "<name>", "name=", "<![CDATA[") || strings.HasPrefix(after, "</name")
	indented := strings.TrimRight(s.text[:start], " \t#!")
	startsLine := indented == "" || endsWithAny(indented, "\n", "\r")
	isCompound := strings.ContainsAny(strings.Trim(s.text[start:end], "."), "._")
	assigns = assigns || strings.HasPrefix(after, ":") || startsLine && isCompound && strings.IndexAny(after, "<\r\n") != 0
	if assigns {
		s.takeLines(start, end, 0)
	}
	switch {
	case s.isXML && isName:
		s.takeProperty(start, end, true)
	case s.isXML && strings.HasSuffix(s.text[:start], "<") && strings.HasPrefix(after, ">"):
		s.takeLines(start, end, 0)
	case assigns || !isCompound || strings.HasPrefix(after, "}"): // The last is a reference, such as ${db.password}.
	case s.isXML:
		s.takeProperty(start, end, false)
	default: // The key is one field of a record, and its value another.
		s.takeLines(start, s.lineStart(start), 1)
	}
}

func (s *scanner) lineStart(at int) int {
	from := min(s.lineEnd, at)
	return from + strings.LastIndexAny(s.text[from:at], "\r\n") + 1
}

// takeLines takes from an offset to the end of the key's line, some more lines, and those that continue the key's.
func (s *scanner) takeLines(key, from, more int) {
	end := s.lineEnd
	if key < end {
		return
	}
	indent := indentOf(s.text[s.lineStart(key):])
	for end = upTo(s.text, key, "\r\n"); end < len(s.text); more-- {
		next := strings.TrimLeft(s.text[end:], "\r\n")
		isTag := strings.HasPrefix(strings.TrimLeft(next, blanks), "<")
		if more <= 0 && s.text[end-1] != '\\' && (isTag || indentOf(next) <= indent) {
			break
		}
		end = upTo(s.text, len(s.text)-len(next), "\r\n")
	}
	if from < end && (s.text[from] == '=' || s.text[from] == ':') {
		from++
	}
	s.found, s.lineEnd = append(s.found, span{from, end}), end
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// takeProperty takes all of the <property> around a key, but the key itself, the usual tags and a description.
func (s *scanner) takeProperty(start, end int, isName bool) {
	if start < s.propertyEnd {
		return
	}
	from := s.propertyEnd
	if at := strings.LastIndex(s.text[from:start], "<"); at >= 0 && strings.HasPrefix(s.text[from+at:], "<description>") {
		s.propertyEnd = start
		return
	}
	for at := start; at > from; at-- {
		if isPropertyTag(s.text[at:]) {
			from = at
		}
	}
	to := s.nextPropertyTag(end)
	if isName && !containsAny(s.text[from:to], "<value", "value=") {
		to = s.nextPropertyTag(min(to+1, len(s.text))) // The value may have strayed out.
	}
	s.takeBetweenTags(from, start)
	s.takeBetweenTags(end, to)
	s.propertyEnd = to
}

func isPropertyTag(text string) bool {
	return strings.HasPrefix(text, "<property") || strings.HasPrefix(text, "</property")
}

func (s *scanner) nextPropertyTag(at int) int {
	for at < len(s.text) && !isPropertyTag(s.text[at:]) {
		at++
	}
	return at
}

func (s *scanner) takeBetweenTags(from, to int) {
	for from < to {
		if length := harmlessLength(s.text[from:to]); length > 0 {
			from += length
			continue
		}
		end := upTo(s.text[:to], from+1, "<")
		s.found, from = append(s.found, span{from, from + len(strings.TrimRight(s.text[from:end], blanks))}), end
	}
}

// harmlessLength measures the blanks, the usual tag or the whole description that the text starts with.
func harmlessLength(text string) int {
	if body, ok := strings.CutPrefix(text, "<description>"); ok {
		if rest, ok := strings.CutPrefix(body[upTo(body, 0, "<"):], "</description>"); ok {
			return len(text) - len(rest)
		}
	}
	for _, markup := range [...]string{
		"<property>", "</property>", "<name>", "</name>", "<value>", "</value>", "<final>true</final>", "</configuration>",
	} {
		if strings.HasPrefix(text, markup) {
			return len(markup)
		}
	}
	return len(text) - len(strings.TrimLeft(text, blanks))
}
