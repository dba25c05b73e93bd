package xmlconf

import "strings"

// declaration reads <?xml version="1.0" encoding="UTF-8" standalone="no"?>, if the text starts with one.
func (s *scanner) declaration(isEntity bool) error {
	if !hasDeclaration(s.text) {
		return nil
	}
	s.pos = len("<?xml")
	for _, field := range [...]string{"version", "encoding", "standalone"} {
		start := s.pos
		if !s.skipSpace() || !s.skip(field) {
			if field == "version" && !isEntity || field == "encoding" && isEntity {
				return s.unexpected("the XML declaration", field)
			}
			s.pos = start
			continue
		}
		if err := s.declarationField(field); err != nil {
			return err
		}
	}
	s.skipSpace()
	if !s.skip("?>") {
		return s.unexpected("the XML declaration", "?>")
	}
	return nil
}

func hasDeclaration(text string) bool {
	return strings.HasPrefix(text, "<?xml") && len(text) > len("<?xml") && isSpace(text[len("<?xml")])
}

func (s *scanner) declarationField(field string) error {
	s.skipSpace()
	if !s.skip("=") {
		return s.unexpected("the XML declaration", "=")
	}
	s.skipSpace()
	start := s.pos
	value, err := s.quoted("the XML declaration")
	switch {
	case err != nil:
		return err
	case field == "version" && value != "1.0" && value != "1.1":
		return s.malformed(start, s.pos, "the XML version is neither 1.0 nor 1.1", `Write version="1.0".`, "", "")
	case field == "standalone" && value != "yes" && value != "no":
		return s.malformed(start, s.pos, "standalone is neither yes nor no", "Remove it.", "", "")
	}
	s.tree.version11 = s.tree.version11 || value == "1.1"
	return nil
}

// quoted returns the text between a pair of quotes.
func (s *scanner) quoted(within string) (string, error) {
	start := s.pos
	if !s.skip(`"`) && !s.skip("'") {
		return "", s.unexpected(within, "a straight quote")
	}
	text, _, found := strings.Cut(s.rest(), s.text[start:s.pos])
	if !found {
		return "", s.malformed(start, s.pos, "the quote is never closed", "Add the closing quote.", "", "")
	}
	s.pos += len(text) + 1
	return text, nil
}
