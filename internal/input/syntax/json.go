package syntax

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"caplint/xmlconf"
)

type jsonReader struct {
	source  *xmlconf.Source
	decoder *json.Decoder
	values  int
}

// ParseJSON returns the values of a file, which may hold several in a row.
func ParseJSON(source *xmlconf.Source) (roots []*Node, failure *xmlconf.Problem) {
	r := jsonReader{source: source, decoder: json.NewDecoder(strings.NewReader(source.Text))}
	r.decoder.UseNumber()
	for r.nextOffset() < len(source.Text) {
		start := int(r.decoder.InputOffset())
		root, err := r.value(0)
		if errors.As(err, &failure) {
			return nil, failure
		}
		if err != nil {
			return nil, r.malformed(start)
		}
		roots = append(roots, root)
	}
	return roots, nil
}

func (r *jsonReader) nextOffset() int {
	return len(r.source.Text) - len(strings.TrimLeft(r.source.Text[r.decoder.InputOffset():], " \t\r\n,:"))
}

func (r *jsonReader) value(depth int) (*Node, error) {
	n := &Node{Start: r.nextOffset()}
	at := xmlconf.Span{Source: r.source, Start: n.Start, End: n.Start}
	r.values++
	if r.values > MaxValues {
		return nil, xmlconf.PastLimit(at, MaxValues, "values in a JSON file")
	}
	token, err := r.decoder.Token()
	switch token := token.(type) {
	case string:
		n.Text, n.quote, n.Start = token, '"', n.Start+1
	case json.Number, bool:
		n.Text = fmt.Sprint(token)
	case json.Delim:
		if depth == maxNesting {
			return nil, xmlconf.PastLimit(at, maxNesting, "levels of nesting")
		}
		n.kind = listNode
		if token == '{' {
			n.kind = mapNode
		}
		for r.decoder.More() {
			item, err := r.value(depth + 1)
			if err != nil {
				return nil, err
			}
			n.Items = append(n.Items, item)
		}
		if token == ']' || token == '}' {
			return nil, io.ErrUnexpectedEOF
		}
		_, err = r.decoder.Token()
	}
	return n, err
}

// malformed decodes the value at start once more, since the errors of Decoder.Token have no reliable offset.
func (r *jsonReader) malformed(start int) *xmlconf.Problem {
	text := r.source.Text
	offset, cause := len(text), "it ends too soon"
	var syntax *json.SyntaxError
	if err := json.NewDecoder(strings.NewReader(text[start:])).Decode(new(json.RawMessage)); errors.As(err, &syntax) {
		offset, cause = max(start+int(syntax.Offset)-1, 0), syntax.Error()
		before := strings.TrimRight(text[:offset], " \t\r\n")
		switch c := text[offset]; {
		case (c == '}' || c == ']') && strings.HasSuffix(before, ","):
			offset, cause = len(before)-1, "no comma may follow the last item"
		case strings.Contains(cause, " in string "):
			cause = "a string cannot hold a line break, a tab or a lone backslash"
		case c == '/' || c == '#':
			cause = "it has no comments"
		case c == '\'' || c >= 0x80:
			cause = "it takes only straight double quotes and plain spaces"
		}
	}
	return Malformed(xmlconf.Span{Source: r.source, Start: offset, End: offset}, "JSON", cause)
}
