package xmlconf

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"caplint/internal/ruleid"
)

const xercesEarlyEnd = "XML document structures must start and end within the same entity."

// malformed returns a syntax error, with the words of whichever parser the dialect uses, where we know them.
func (s *scanner) malformed(start, end int, message, remedy, woodstox, xerces string) *Problem {
	p := &Problem{Code: ruleid.MalformedXML, Fatal: true, Span: s.span(start, end), Message: message, Remedy: remedy, Hadoop: woodstox}
	if s.Dialect == DOM {
		p.Hadoop = xerces
	}
	return p
}

// next returns the character at the scanner's position as Woodstox describes it, and where it ends.
func (s *scanner) next() (description string, end int) {
	r, size := utf8.DecodeRuneInString(s.rest())
	switch {
	case r < ' ':
		description = fmt.Sprintf("(CTRL-CHAR, code %d)", r)
	case r > 0xFF:
		description = fmt.Sprintf("'%c' (code %d / %#x)", r, r, r)
	default:
		description = fmt.Sprintf("'%c' (code %d)", r, r)
	}
	return "Unexpected character " + description, s.pos + size
}

func (s *scanner) unexpected(within, want string) *Problem {
	if s.pos == len(s.text) {
		return s.malformed(s.pos, s.pos, fmt.Sprintf("the text ends in %s, before %s", within, want),
			"Check that the file was copied whole.", "", "")
	}
	woodstox, end := s.next()
	found, remedy := "", "Mend the markup here or just before."
	if r, _ := utf8.DecodeRuneInString(s.rest()); r >= utf8.RuneSelf {
		found, remedy = fmt.Sprintf(", not %#U", r), "Retype it: word processors and web pages put in look-alike characters."
	}
	return s.malformed(s.pos, end, fmt.Sprintf("%s needs %s here%s", within, want, found), remedy, woodstox, "")
}

func (s *scanner) bareAngleBracket(start int) *Problem {
	woodstox, _ := s.next()
	message, remedy := "this < starts no tag", "Write &lt; for a less-than sign, and put no space after the < of a tag."
	switch {
	case strings.HasPrefix(s.rest(), "!"):
		message = "this <! starts neither a comment nor a CDATA section"
		remedy = "Start a comment with <!-- in plain hyphens."
		woodstox = ""
	case strings.HasPrefix(s.rest(), "<<<<<< "):
		message, remedy = "the file holds a merge conflict", "Resolve it and remove the markers."
	case s.pos == len(s.text):
		woodstox = ""
	}
	return s.malformed(start, start+1, message, remedy, woodstox, "")
}

func (s *scanner) outsideRoot(after bool) *Problem {
	woodstox, end := s.next()
	start := s.pos
	switch {
	case !after:
		return s.malformed(start, end, "text stands before the root element", "Remove it, or put it in a <!-- comment -->.",
			woodstox+" in prolog; expected '<'", "Content is not allowed in prolog.")
	case !s.skip("<"):
		return s.malformed(start, end, "text stands after the end of the root element", "Remove it, or put it in a <!-- comment -->.",
			woodstox+" in epilog; expected '<'", "Content is not allowed in trailing section.")
	}
	woodstox = "Illegal to have multiple roots (start tag in epilog?)."
	if s.name() == "" {
		woodstox = ""
	}
	return s.malformed(start, s.pos, "markup stands after the end of the root element",
		"Keep every property within one <configuration> element.",
		woodstox, "The markup in the document following the root element must be well-formed.")
}

func (s *scanner) illegalCharacter(at int) *Problem {
	r, size := utf8.DecodeRuneInString(s.text[at:])
	woodstox := ""
	if 0 < r && r < ' ' {
		woodstox = fmt.Sprintf("Illegal character ((CTRL-CHAR, code %d))", r)
	}
	return s.malformed(at, at+size, fmt.Sprintf("XML does not allow the invisible character %U, not even in a comment", r), "Delete it.",
		woodstox, fmt.Sprintf("An invalid XML character (Unicode: %#x) was found", r))
}

// explainFailure names the cause where the parser sees only a symptom, and keeps secrets out of the message.
func explainFailure(p *Problem) *Problem {
	if p.Code != ruleid.MalformedXML {
		return p
	}
	before, from := p.Span.Source.Text[:p.Span.Start], p.Span.Source.Text[p.Span.Start:]
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	start, end := findPlaceholder(line + from[:min(len(from), 200)])
	isFreeMarker := strings.HasPrefix(from, "<#") || strings.HasPrefix(from, "<@")
	atPlaceholder := start >= 0 && start <= len(line)+1 &&
		(len(line) < end || strings.Count(line[:start], "<") > strings.Count(line[:start], ">"))
	switch {
	case isFreeMarker || atPlaceholder:
		p.Code, p.Message, p.Remedy = ruleid.UnrenderedTemplate, "this is a template, which is not XML until it is rendered", TemplateRemedy
	case isInSecret(before):
		p.Message, p.Hadoop = "this property is not well-formed XML (the details are left out, since it may hold a secret)", ""
		p.Remedy = "Write &amp; for each & and &lt; for each <, and check the tags around it."
	}
	return p
}

// isInSecret reports whether the text ends within a property whose name suggests a secret.
func isInSecret(before string) bool {
	property := before[max(strings.LastIndex(before, "<property"), 0):]
	_, name, found := strings.Cut(property, "<name>")
	name, _, _ = strings.Cut(name, "<")
	return found && !strings.Contains(property, "</property") && slices.ContainsFunc(
		[]string{"pass", "pwd", "secret", "key", "token", "credential", "auth", ".sas."},
		func(word string) bool { return strings.Contains(strings.ToLower(name), word) })
}
