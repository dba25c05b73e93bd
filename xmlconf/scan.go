package xmlconf

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A scanner checks that a file or an entity is well-formed XML, and passes its content on. It stands in for
// encoding/xml, which expands no markup in entities, accepts files that Hadoop refuses, and is several times slower.
type scanner struct {
	*parseState
	tree   *openTree
	source *Source
	text   string
	pos    int
	// reference is set within an internal entity, whose text has no place of its own.
	reference *Span
}

// An openTree is what a file shares with its entities.
type openTree struct {
	out        handler
	elements   []element
	namespaces []namespace
	entities   map[string]*entity
	// expanding counts the entities that are open.
	expanding  int
	hasDoctype bool
	// hasOuterDTD is set where declarations may stand in another file.
	hasOuterDTD bool
	version11   bool
}

func (s *scanner) span(start, end int) Span {
	if s.reference != nil {
		return *s.reference
	}
	start, end = min(start, len(s.text)), min(end, len(s.text))
	if outer := s.source.outer; outer != nil {
		return Span{outer, s.source.place(start), s.source.place(end)}
	}
	return Span{s.source, start, end}
}

func (s *scanner) rest() string { return s.text[s.pos:] }

func (s *scanner) skip(prefix string) bool {
	found := strings.HasPrefix(s.rest(), prefix)
	if found {
		s.pos += len(prefix)
	}
	return found
}

func (s *scanner) skipSpace() bool {
	start := s.pos
	for s.pos < len(s.text) && isSpace(s.text[s.pos]) {
		s.pos++
	}
	return s.pos > start
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isBlank(text string) bool {
	for i := range len(text) {
		if !isSpace(text[i]) {
			return false
		}
	}
	return true
}

// begin checks the characters and the declaration of a file or an external entity.
func (s *scanner) begin(isEntity bool) error {
	s.bytes += len(s.text)
	if s.bytes > MaxBytes {
		return PastLimit(s.span(0, 0), MaxBytes, "text in one file and its includes")
	}
	if at := firstIllegalCharacter(s.text); at >= 0 {
		return s.illegalCharacter(at)
	}
	if err := s.declaration(isEntity); err != nil || !s.tree.version11 {
		return err
	}
	at := strings.IndexFunc(s.text, func(r rune) bool { return 0x7F <= r && r <= 0x9F || r == '\u2028' })
	if at >= 0 {
		return unsupported(s.span(at, at), "the control characters and line ends that XML 1.1 treats specially")
	}
	return nil
}

func firstIllegalCharacter(text string) int {
	for i := 0; i < len(text); i++ {
		if c := text[i]; (c < ' ' || c >= utf8.RuneSelf) && !isSpace(c) {
			r, size := utf8.DecodeRuneInString(text[i:])
			if !isCharacter(r) {
				return i
			}
			i += size - 1
		}
	}
	return -1
}

func isCharacter(r rune) bool {
	return r >= ' ' && r != 0xFFFE && r != 0xFFFF && utf8.ValidRune(r) || r == '\t' || r == '\n' || r == '\r'
}

func (s *scanner) file() error {
	if err := s.begin(false); err != nil {
		return err
	}
	seenRoot := false
	for s.skipSpace(); s.pos < len(s.text); s.skipSpace() {
		var err error
		switch rest := s.rest(); {
		case strings.HasPrefix(rest, "<!--"):
			err = s.comment()
		case strings.HasPrefix(rest, "<?"):
			err = s.instruction()
		case strings.HasPrefix(rest, "<!DOCTYPE") && !seenRoot && !s.tree.hasDoctype:
			err = s.doctype()
		case seenRoot || rest[0] != '<':
			err = s.outsideRoot(seenRoot)
		default:
			seenRoot = true
			err = s.startTag()
			if err == nil {
				err = s.content(0, true)
			}
		}
		if err != nil {
			return err
		}
	}
	if !seenRoot {
		return s.malformed(s.pos, s.pos, "the file has no root element", "Write at least <configuration/>, or delete the file.",
			"Unexpected EOF in prolog", "Premature end of file.")
	}
	return nil
}

// content reads to the end of the text or, if toRootEnd is set, until only depth elements are open.
func (s *scanner) content(depth int, toRootEnd bool) error {
	for s.pos < len(s.text) && (!toRootEnd || len(s.tree.elements) > depth) {
		var err error
		switch rest := s.rest(); {
		case rest[0] == '&':
			err = s.contentReference()
		case rest[0] != '<':
			err = s.characters()
		case strings.HasPrefix(rest, "</"):
			err = s.endTag(depth)
		case strings.HasPrefix(rest, "<!--"):
			err = s.comment()
		case strings.HasPrefix(rest, "<![CDATA["):
			err = s.cdata()
		case strings.HasPrefix(rest, "<?"):
			err = s.instruction()
		default:
			err = s.startTag()
		}
		if err != nil {
			return err
		}
	}
	if open := s.tree.elements; len(open) > depth {
		e := &open[len(open)-1]
		p := s.malformed(0, 0, fmt.Sprintf("<%s> is never closed", e.name), fmt.Sprintf("Add </%s>.", e.name),
			fmt.Sprintf("Unexpected EOF; was expecting a close tag for element <%s>", e.name), xercesEarlyEnd)
		p.Span = e.tag
		return p
	}
	return nil
}

func (s *scanner) characters() error {
	start, end, returns := s.pos, s.pos, false
	for ; end < len(s.text); end++ {
		c := s.text[end]
		if c == '<' || c == '&' {
			break
		}
		returns = returns || c == '\r'
		if c == ']' && strings.HasPrefix(s.text[end:], "]]>") {
			return s.malformed(end, end+3, "]]> stands outside a CDATA section", "Write ]]&gt;.",
				"String ']]>' not allowed in textual content, except as the end marker of CDATA section",
				`The character sequence "]]>" must not appear in content unless used to mark the end of a CDATA section.`)
		}
	}
	s.pos = end
	text := s.text[start:end]
	if returns {
		text = s.withLineFeeds(text)
	}
	return s.tree.out.characters(text, s.span(start, end), plainText)
}

// withLineFeeds turns every line end into a line feed, as XML requires. An internal entity has had that done.
func (s *scanner) withLineFeeds(text string) string {
	if s.reference != nil || !strings.Contains(text, "\r") {
		return text
	}
	if after, ok := strings.CutPrefix(text, "\r\n"); ok && !strings.Contains(after, "\r") {
		return text[1:]
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func (s *scanner) comment() error {
	start := s.pos
	s.pos += len("<!--")
	text, after, found := strings.Cut(s.rest(), "--")
	if !found || after == "" {
		return s.malformed(start, s.pos, "the comment is never closed", "End it with -->.",
			"Unexpected end of input block in comment", xercesEarlyEnd)
	}
	s.pos += len(text)
	if !s.skip("-->") {
		message, remedy := "a comment cannot hold two hyphens in a row", "Put a space between them, or reword the comment."
		if strings.HasSuffix(text, "<!") {
			message, remedy = "comments cannot be nested", "End the outer comment before this one, and open it again after."
		}
		return s.malformed(s.pos, s.pos+2, message, remedy,
			"String '--' not allowed in comment (missing '>'?)", `The string "--" is not permitted within comments.`)
	}
	if len(s.document.Comments) == MaxProperties {
		return PastLimit(s.span(start, s.pos), MaxProperties, "comments in one file")
	}
	s.document.Comments = append(s.document.Comments, Comment{Text: text, Span: s.span(start, s.pos)})
	return nil
}

func (s *scanner) cdata() error {
	start := s.pos
	s.pos += len("<![CDATA[")
	text, _, found := strings.Cut(s.rest(), "]]>")
	if !found {
		return s.malformed(start, s.pos, "the CDATA section is never closed", "End it with ]]>.",
			"Unexpected EOF in CDATA section", xercesEarlyEnd)
	}
	s.pos += len(text) + len("]]>")
	return s.tree.out.characters(s.withLineFeeds(text), s.span(start, s.pos), cdataText)
}

func (s *scanner) instruction() error {
	start := s.pos
	s.pos += len("<?")
	target := s.name()
	if strings.EqualFold(target, "xml") {
		return s.malformed(start, s.pos, "the XML declaration must be the very first thing in the file, in lower case",
			"Remove whatever stands before it, blank lines and comments too, or remove this declaration.",
			fmt.Sprintf(`Illegal processing instruction target (%q); xml (case insensitive) is reserved by the specs.`, target),
			`The processing instruction target matching "[xX][mM][lL]" is not allowed.`)
	}
	if target == "" || s.Dialect == Streaming && strings.Contains(target, ":") || !s.skipSpace() && !strings.HasPrefix(s.rest(), "?>") {
		return s.unexpected("a processing instruction", "a name and a space")
	}
	length := strings.Index(s.rest(), "?>")
	if length < 0 {
		return s.malformed(start, start+2, "the processing instruction is never closed", "End it with ?>.",
			"Unexpected EOF in processing instruction", xercesEarlyEnd)
	}
	s.pos += length + len("?>")
	if len(s.tree.elements) == 0 {
		return nil
	}
	return s.tree.out.characters("", s.span(start, s.pos), instruction)
}
