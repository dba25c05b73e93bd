package xmlconf

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An element is an open element. Its name is as written, and local is that without a prefix.
type element struct {
	name, local, namespace string
	attributes             []attribute
	tag                    Span
	// depth is 0 for the root of a file.
	depth int
	// fromEntity is set if the tags stand in an internal entity, so that tag spans only the reference.
	fromEntity bool
	// outerNamespaces counts the declarations that were in force before the element's own.
	outerNamespaces int
}

type attribute struct {
	name, local, value string
	// valueSpan covers what stands between the quotes.
	valueSpan Span
}

type namespace struct{ prefix, uri string }

func (e *element) attribute(local string) *attribute {
	for i := len(e.attributes) - 1; i >= 0; i-- {
		if e.attributes[i].local == local {
			return &e.attributes[i]
		}
	}
	return nil
}

// name reads a name, or nothing if none starts here.
func (s *scanner) name() string {
	start, end := s.pos, s.pos
	for end < len(s.text) {
		if c := s.text[end]; 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' {
			end++
			continue
		}
		r, size := utf8.DecodeRuneInString(s.text[end:])
		if !isNameCharacter(r, end == start) {
			break
		}
		end += size
	}
	s.pos = end
	return s.text[start:end]
}

// isNameCharacter covers all but ASCII letters. Beyond ASCII it follows XML 1.0's letters by Unicode category.
func isNameCharacter(r rune, first bool) bool {
	if r < utf8.RuneSelf {
		return r == '_' || r == ':' || !first && (r == '-' || r == '.' || '0' <= r && r <= '9')
	}
	if r >= 0xF900 {
		return false
	}
	return r >= 0xC0 && unicode.IsLetter(r) || !first && (r == '·' || unicode.IsDigit(r) || unicode.IsMark(r))
}

func (s *scanner) startTag() error {
	t, start := s.tree, s.pos
	s.pos++
	name := s.name()
	if name == "" {
		return s.bareAngleBracket(start)
	}
	if len(t.elements) == maxDepth {
		return PastLimit(s.span(start, s.pos), maxDepth, "levels of nested elements")
	}
	t.elements = append(t.elements,
		element{name: name, depth: len(t.elements), fromEntity: s.reference != nil, outerNamespaces: len(t.namespaces)})
	e := &t.elements[len(t.elements)-1]
	empty := false
	for !s.skip(">") {
		spaced := s.skipSpace()
		empty = s.skip("/>")
		if empty || s.skip(">") {
			break
		}
		if !spaced {
			return s.unexpected("a tag", "a space, > or />")
		}
		if err := s.attribute(e); err != nil {
			return err
		}
	}
	e.tag = s.span(start, s.pos)
	if err := s.resolveNames(e); err != nil {
		return err
	}
	if err := t.out.open(e); err != nil || !empty {
		return err
	}
	return s.closeElement(e.tag)
}

func (s *scanner) attribute(e *element) error {
	start := s.pos
	a := attribute{name: s.name()}
	if a.name == "" {
		return s.unexpected("a tag", "an attribute, > or />")
	}
	if len(e.attributes)+len(s.tree.namespaces) == maxAttributes {
		return PastLimit(s.span(start, s.pos), maxAttributes, "attributes and namespaces on one element")
	}
	prefix, isNamespace := strings.CutPrefix(a.name, "xmlns")
	isNamespace = isNamespace && (prefix == "" || prefix[0] == ':')
	prefix = strings.TrimPrefix(prefix, ":")
	if slices.ContainsFunc(e.attributes, func(b attribute) bool { return b.name == a.name }) ||
		isNamespace && slices.ContainsFunc(s.tree.namespaces[e.outerNamespaces:], func(n namespace) bool { return n.prefix == prefix }) {
		return s.malformed(start, s.pos, fmt.Sprintf("the attribute %s is given twice", a.name), "Remove one.",
			fmt.Sprintf("Duplicate attribute '%s'.", a.name),
			fmt.Sprintf("Attribute %q was already specified for element %q.", a.name, e.name))
	}
	s.skipSpace()
	if !s.skip("=") {
		return s.unexpected("a tag", "= after the attribute's name")
	}
	s.skipSpace()
	valueStart := s.pos + 1
	if _, err := s.quoted("a tag"); err != nil {
		return err
	}
	a.valueSpan = s.span(valueStart, s.pos-1)
	inside := *s
	inside.text, inside.pos = s.text[:s.pos-1], valueStart
	var value strings.Builder
	if err := inside.attributeText(&value); err != nil {
		return err
	}
	a.value = value.String()
	if !isNamespace {
		e.attributes = append(e.attributes, a)
		return nil
	}
	if a.name != "xmlns" && (prefix == "" || a.value == "" && !s.tree.version11 || strings.Contains(prefix, ":")) {
		return s.malformed(start, s.pos, "the namespace declaration lacks a prefix or an address", "Complete it, or remove it.", "", "")
	}
	s.tree.namespaces = append(s.tree.namespaces, namespace{prefix, a.value})
	return nil
}

// attributeText expands references, and turns each tab and line end into a space.
func (s *scanner) attributeText(value *strings.Builder) error {
	for s.pos < len(s.text) {
		switch c := s.text[s.pos]; {
		case c == '<':
			return s.malformed(s.pos, s.pos+1, "an attribute's value cannot hold <",
				"Write &lt;, or add the quote that is missing before it.",
				"Unexpected character '<' (code 60) in attribute value", "")
		case c == '&':
			if err := s.attributeReference(value); err != nil {
				return err
			}
		case s.reference == nil && s.skip("\r\n"):
			value.WriteByte(' ')
		default:
			if isSpace(c) {
				c = ' '
			}
			value.WriteByte(c)
			s.pos++
		}
	}
	return nil
}

func (s *scanner) resolveNames(e *element) (err error) {
	if _, ignoresNamespaces := s.tree.out.(*elementReader); ignoresNamespaces {
		return nil
	}
	for i := range e.attributes {
		e.attributes[i].local, _, err = s.resolveName(e.attributes[i].name, e)
		if err != nil {
			return err
		}
	}
	e.local, e.namespace, err = s.resolveName(e.name, e)
	return err
}

func (s *scanner) resolveName(name string, e *element) (local, uri string, err error) {
	prefix, local := "", name
	if colon := strings.IndexByte(name, ':'); colon >= 0 {
		prefix, local = name[:colon], name[colon+1:]
		if prefix == "" || local == "" || strings.Contains(local, ":") {
			p := s.malformed(0, 0, fmt.Sprintf("the name %s has a colon out of place", name), "Remove the colon.", "", "")
			p.Span = e.tag
			return "", "", p
		}
	}
	for _, n := range slices.Backward(s.tree.namespaces) {
		if n.prefix == prefix {
			return local, n.uri, nil
		}
	}
	if prefix == "" || prefix == "xml" {
		return local, "", nil
	}
	remedy := fmt.Sprintf("Declare it with xmlns:%s on the root element.", prefix)
	if local == "include" {
		remedy = fmt.Sprintf("Add xmlns:%s=%q to the root element.", prefix, xincludeNamespace)
	}
	xerces := fmt.Sprintf("The prefix %q for element %q is not bound.", prefix, name)
	if name != e.name {
		xerces = fmt.Sprintf("The prefix %q for attribute %q associated with an element type %q is not bound.", prefix, name, e.name)
	}
	p := s.malformed(0, 0, fmt.Sprintf("the prefix %s: is not declared", prefix), remedy,
		fmt.Sprintf("Undeclared namespace prefix %q", prefix), xerces)
	p.Span = e.tag
	return "", "", p
}

// endTag closes an element, but none of the outer ones that were open before this text began.
func (s *scanner) endTag(outer int) error {
	start := s.pos
	s.pos += len("</")
	name := s.name()
	if len(s.tree.elements) == outer {
		return s.malformed(start, s.pos, "an entity closes an element that it did not open", "Keep both tags within the entity.", "", "")
	}
	e := &s.tree.elements[len(s.tree.elements)-1]
	if name == "" {
		return s.unexpected("an end tag", "a name")
	}
	if name != e.name {
		return s.malformed(start, s.pos+1, fmt.Sprintf("</%s> does not close <%s> of line %d", name, e.name, e.tag.Position().Line),
			fmt.Sprintf("Close <%s> first, or mend whichever tag is mistyped.", e.name),
			fmt.Sprintf("Unexpected close tag </%s>; expected </%s>.", name, e.name),
			fmt.Sprintf(`The element type %q must be terminated by the matching end-tag "</%s>".`, e.name, e.name))
	}
	s.skipSpace()
	if !s.skip(">") {
		return s.unexpected("an end tag", ">")
	}
	return s.closeElement(s.span(start, s.pos))
}

func (s *scanner) closeElement(endTag Span) error {
	t := s.tree
	e := &t.elements[len(t.elements)-1]
	if e.depth == 0 && len(s.including) == 1 {
		s.document.root = rootElement{e.name, e.tag, endTag}
	}
	err := t.out.close(e, endTag)
	t.namespaces, t.elements = t.namespaces[:e.outerNamespaces], t.elements[:e.depth]
	return err
}
