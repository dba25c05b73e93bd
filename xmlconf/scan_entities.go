package xmlconf

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

// An entity is declared in a DOCTYPE. A parameter entity's name starts with %.
type entity struct {
	text string
	// system is the file that holds the text, if it is external, and base the file that names it.
	system, base string
	external     bool
	open         bool
}

// readReference reads &name; or &#65;. It returns the character, or else the entity.
func (s *scanner) readReference() (text string, e *entity, err error) {
	start := s.pos
	if s.skip("&#") {
		text, err = s.characterReference(start)
		return text, nil, err
	}
	name, err := s.referenceName()
	if err != nil {
		return "", nil, err
	}
	switch name {
	case "lt":
		return "<", nil, nil
	case "gt":
		return ">", nil, nil
	case "amp":
		return "&", nil, nil
	case "quot":
		return `"`, nil, nil
	case "apos":
		return "'", nil, nil
	}
	// The JDK's parser lets a name pass if a DTD in another file might have declared it.
	e = s.tree.entities[name]
	if e == nil && (s.Dialect != DOM || !s.tree.hasOuterDTD) {
		err = s.malformed(start, s.pos, "this entity is not declared: XML knows only &lt; &gt; &amp; &quot; and &apos;",
			"Write the character itself, or &amp; for an ampersand.",
			fmt.Sprintf("Undeclared general entity %q", name), fmt.Sprintf("The entity %q was referenced, but not declared.", name))
	}
	return "", e, err
}

// referenceName reads the & or %, the name and the semicolon.
func (s *scanner) referenceName() (string, error) {
	start := s.pos
	s.pos++
	name := s.name()
	if name != "" && s.skip(";") {
		return name, nil
	}
	// Hadoop's message quotes what follows the ampersand, which is often part of a password or a token.
	woodstox, xerces := "expected a semi-colon after the reference for entity", "must end with the ';' delimiter."
	if name == "" {
		woodstox, xerces = "", "The entity name must immediately follow the '&' in the entity reference."
	}
	return "", s.malformed(start, start+1, "a bare & starts an entity reference", "Write &amp;.", woodstox, xerces)
}

func (s *scanner) characterReference(start int) (string, error) {
	radix, digits := 10, "0123456789"
	if s.skip("x") {
		radix, digits = 16, "0123456789abcdefABCDEF"
	}
	number := s.text[s.pos : len(s.text)-len(strings.TrimLeft(s.rest(), digits))]
	s.pos += len(number)
	code, err := strconv.ParseInt(number, radix, 32)
	r := rune(code)
	if err != nil || !s.skip(";") || !isCharacter(r) && (!s.tree.version11 || r == 0 || r >= ' ') {
		return "", s.malformed(start, s.pos, "this is not a reference to a character that XML allows",
			"Remove it, or write &amp; for an ampersand.", "", "")
	}
	return string(r), nil
}

func (s *scanner) contentReference() error {
	start := s.pos
	text, e, err := s.readReference()
	switch {
	case err != nil || e == nil && text == "":
		return err
	case e == nil:
		return s.tree.out.characters(text, s.span(start, s.pos), plainText)
	}
	return s.expand(e, start, func(inner *scanner) error { return inner.content(len(s.tree.elements), false) })
}

func (s *scanner) attributeReference(value *strings.Builder) error {
	start := s.pos
	text, e, err := s.readReference()
	switch {
	case e == nil:
		value.WriteString(text)
		return err
	case e.external:
		return s.malformed(start, s.pos, "an attribute cannot refer to an external entity", "Write the value itself.", "", "")
	}
	return s.expand(e, start, func(inner *scanner) error { return inner.attributeText(value) })
}

// expand runs scan on the text of the entity whose reference began at start.
func (s *scanner) expand(e *entity, start int, scan func(inner *scanner) error) error {
	at := s.span(start, s.pos)
	s.expansions++
	s.entityBytes += len(e.text)
	switch {
	case e.open:
		return s.malformed(start, s.pos, "the entity refers to itself", "Break the circle.", "", "")
	case s.expansions > maxExpansions:
		return PastLimit(at, maxExpansions, "entity references in one file")
	case s.entityBytes > maxEntityBytes:
		return PastLimit(at, maxEntityBytes, "text from entities")
	case s.tree.expanding == maxEntityDepth:
		return PastLimit(at, maxEntityDepth, "levels of entities within entities")
	}
	inner := &scanner{parseState: s.parseState, tree: s.tree, source: s.source, text: e.text, reference: &at}
	if e.external {
		source, err := s.openXML(e.system, e.base, at)
		if errors.Is(err, fs.ErrNotExist) {
			return missingFile(at, e.system, "Create it, or remove the reference.", "java.io.FileNotFoundException")
		}
		if err != nil {
			return err
		}
		s.noteIfRelative(e.system, at)
		inner.source, inner.text, inner.reference = source, source.Text, nil
		if err := inner.begin(true); err != nil {
			return err
		}
	}
	e.open = true
	s.tree.expanding++
	err := scan(inner)
	s.tree.expanding--
	e.open = false
	return err
}

func (s *scanner) doctype() error {
	start := s.pos
	s.pos += len("<!DOCTYPE")
	s.tree.hasDoctype, s.tree.entities = true, map[string]*entity{}
	if !s.skipSpace() || s.name() == "" {
		return s.unexpected("the DOCTYPE", "the root element's name")
	}
	s.skipSpace()
	outer, err := s.externalEntity()
	if err != nil {
		return err
	}
	headerEnd := s.pos
	s.skipSpace()
	if s.skip("[") {
		if err := s.declarations(); err != nil {
			return err
		}
		if !s.skip("]") {
			return s.unexpected("the DOCTYPE", "a declaration or ]")
		}
	}
	s.skipSpace()
	if !s.skip(">") {
		return s.unexpected("the DOCTYPE", ">")
	}
	if outer == nil {
		return nil
	}
	s.tree.hasOuterDTD = true
	header := *s
	header.pos = headerEnd
	return header.expand(outer, start, (*scanner).allDeclarations)
}

// externalEntity reads SYSTEM "file" or PUBLIC "id" "file", if one stands here.
func (s *scanner) externalEntity() (e *entity, err error) {
	literals := 1
	if s.skip("PUBLIC") {
		literals = 2
	} else if !s.skip("SYSTEM") {
		return nil, nil
	}
	e = &entity{external: true, base: s.source.Path}
	for range literals {
		if !s.skipSpace() {
			return nil, s.unexpected("the DOCTYPE", "a space")
		}
		e.system, err = s.quoted("the DOCTYPE")
		if err != nil {
			return nil, err
		}
	}
	return e, nil
}

func (s *scanner) allDeclarations() error {
	if err := s.declarations(); err != nil || s.pos == len(s.text) {
		return err
	}
	return s.unexpected("the DTD", "a declaration")
}

// declarations reads a DTD as far as it goes. Only entities bear on what Hadoop reads.
func (s *scanner) declarations() (err error) {
	for s.skipSpace(); err == nil; s.skipSpace() {
		start, rest := s.pos, s.rest()
		switch {
		case strings.HasPrefix(rest, "<!--"):
			err = s.comment()
		case strings.HasPrefix(rest, "<?"):
			err = s.instruction()
		case strings.HasPrefix(rest, "<!["):
			err = unsupported(s.span(start, start+3), "conditional sections of a DTD")
		case strings.HasPrefix(rest, "%"):
			err = s.parameterReference()
		case s.skip("<!ENTITY"):
			err = s.entityDeclaration()
		case s.skip("<!ATTLIST"):
			s.skipSpace()
			owner := s.name()
			err = s.skipDeclaration()
			if owner == "property" && s.Dialect == Streaming && strings.ContainsAny(s.text[start:s.pos], `"'`) {
				err = unsupported(s.span(start, s.pos), "default attributes of <property>")
			}
		case s.skip("<!ELEMENT") || s.skip("<!NOTATION"):
			err = s.skipDeclaration()
		default:
			return nil
		}
	}
	return err
}

func (s *scanner) parameterReference() error {
	start := s.pos
	name, err := s.referenceName()
	e := s.tree.entities["%"+name]
	if err == nil && e != nil {
		return s.expand(e, start, (*scanner).allDeclarations)
	}
	return err
}

func (s *scanner) skipDeclaration() error {
	for !s.skip(">") {
		if s.pos == len(s.text) || s.text[s.pos] == '<' {
			return s.unexpected("the DTD", ">")
		}
		if c := s.text[s.pos]; c != '"' && c != '\'' {
			s.pos++
		} else if _, err := s.quoted("the DTD"); err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) entityDeclaration() error {
	const within = "an entity's declaration"
	spaced, name := s.skipSpace(), ""
	if s.skip("%") {
		spaced, name = s.skipSpace() && spaced, "%"
	}
	name += s.name()
	if !spaced || name == "" || name == "%" || !s.skipSpace() {
		return s.unexpected(within, "a name between spaces")
	}
	e, err := s.externalEntity()
	if err == nil && e == nil {
		e, err = s.internalEntity()
	}
	if err != nil {
		return err
	}
	s.skipSpace()
	if e.external && s.skip("NDATA") {
		return s.skipDeclaration()
	}
	if !s.skip(">") {
		return s.unexpected(within, ">")
	}
	if len(s.tree.entities) == maxExpansions {
		return PastLimit(s.span(s.pos-1, s.pos), maxExpansions, "entity declarations")
	}
	if s.tree.entities[name] == nil {
		s.tree.entities[name] = e
	}
	return nil
}

// internalEntity reads a quoted text. Character references are replaced now, and entities when it is used.
func (s *scanner) internalEntity() (*entity, error) {
	inside := *s
	if _, err := s.quoted("an entity's declaration"); err != nil {
		return nil, err
	}
	inside.text, inside.pos = s.text[:s.pos-1], inside.pos+1
	var text strings.Builder
	for inside.pos < len(inside.text) {
		start := inside.pos
		var piece string
		var err error
		c := inside.text[start]
		switch {
		case inside.skip("&#"):
			piece, err = inside.characterReference(start)
		case c == '&':
			_, err = inside.referenceName()
			piece = inside.text[start:inside.pos]
		case c == '%' && s.tree.expanding > 0:
			err = unsupported(s.span(start, start+1), "parameter entities within an entity's text")
		case c == '%':
			err = s.malformed(start, start+1, "an entity's text cannot hold %", "Write &#37;.", "", "")
		case inside.skip("\r\n") || inside.skip("\r"):
			piece = "\n"
		default:
			inside.pos++
			piece = inside.text[start:inside.pos]
		}
		if err != nil {
			return nil, err
		}
		text.WriteString(piece)
	}
	return &entity{text: text.String()}, nil
}
