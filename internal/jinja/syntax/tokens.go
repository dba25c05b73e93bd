package syntax

import (
	"fmt"
	"sort"
	"strconv"
	"strings"

	"github.com/nikolalohinski/gonja/v2/config"
	"github.com/nikolalohinski/gonja/v2/tokens"
)

// The limits on a template. The lexer takes some 20 bytes for each that it reads.
const (
	MaxBytes   = 1 << 20
	maxNesting = 100
)

// Options are those of Jinja's Environment that Ansible varies.
type Options struct {
	TrimBlocks, LStripBlocks bool
	// RawStrings takes a backslash in a string within {{ }} as it stands, as Ansible does everywhere but in template files.
	RawStrings bool
}

// A parser panics with an *Error, which Parse recovers.
type parser struct {
	Options
	// text has \n for each line end, and joined holds the offsets in it of those that were \r\n.
	text   string
	joined []int
	stream *tokens.Stream
	// last is the token that was taken last.
	last     *tokens.Token
	depth    int
	inOutput bool
}

// Parse returns the statements of a template.
func Parse(text string, options Options) (body []*Node, failure *Error) {
	if len(text) > MaxBytes {
		return nil, &Error{Cause: "it is larger than 1 MiB"}
	}
	p := &parser{Options: options, text: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), last: &tokens.Token{}}
	for i := range len(text) - 1 {
		if text[i:i+2] == "\r\n" {
			p.joined = append(p.joined, i-len(p.joined))
		}
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			body, failure = nil, r
		default:
			// gonja's lexer slices out of range at some unfinished tags.
			body, failure = nil, &Error{Cause: "a tag is not closed"}
		}
	}()
	settings := config.New()
	settings.TrimBlocks = options.TrimBlocks
	p.stream = tokens.LexAll(p.text, settings)
	body, _ = p.body()
	return body, nil
}

// offset turns a place in p.text into one in the template as it was given.
func (p *parser) offset(at int) int { return at + sort.SearchInts(p.joined, at) }

func (p *parser) fail(format string, args ...any) {
	panic(&Error{p.offset(p.last.Pos), fmt.Sprintf(format, args...)})
}

func (p *parser) nest() (leave func()) {
	p.depth++
	if p.depth > maxNesting {
		p.fail("it has more than %d levels of nesting", maxNesting)
	}
	return func() { p.depth-- }
}

// word is the next token's text. gonja leaves a line end within a tag at the start of the token after it.
func (p *parser) word() string {
	t := p.stream.Current()
	if t.Type == tokens.String || t.Type == tokens.Data || p.stream.End() {
		return ""
	}
	return strings.TrimSpace(t.Val)
}

func (p *parser) at(kind tokens.Type) bool { return p.stream.Current().Type == kind }

func (p *parser) next() *tokens.Token {
	if p.stream.End() {
		p.fail("a tag, bracket or string is not closed")
	}
	p.last = p.stream.Next()
	return p.last
}

// take moves past the next token if it is one of the words, and returns that word or "".
func (p *parser) take(words ...string) string {
	next := p.word()
	for _, word := range words {
		if word == next {
			p.next()
			return word
		}
	}
	return ""
}

func (p *parser) expect(word string) {
	if p.take(word) == "" {
		p.next()
		p.fail("%q is expected", word)
	}
}

func (p *parser) name() string {
	word := p.word()
	p.next()
	if !IsName(word) {
		p.fail("a name is expected")
	}
	return word
}

// IsName reports whether the word can be a variable's name.
func IsName(word string) bool {
	return word != "" && word[0] > '9' && !strings.ContainsFunc(word, func(r rune) bool {
		return r != '_' && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
	})
}

// quoted reads a string from the template's text, as gonja's token has only some of its escapes undone.
func (p *parser) quoted() string {
	start := p.next().Pos
	written := strings.TrimSpace(p.text[start:max(start, p.stream.Current().Pos)])
	if len(written) < 2 || written[0] != written[len(written)-1] {
		p.fail("a string is not closed")
	}
	quote, rest := written[0], written[1:len(written)-1]
	var text strings.Builder
	for rest != "" {
		switch {
		case rest[0] == quote:
			p.fail("a string that ends in a backslash is not supported")
		case rest[0] != '\\' || len(rest) == 1:
			text.WriteByte(rest[0])
			rest = rest[1:]
		case p.RawStrings && p.inOutput || !strings.Contains("abfnrtvxuUN01234567\\'\"\n", rest[1:2]):
			text.WriteString(rest[:2])
			rest = rest[2:]
		default:
			var r rune
			r, rest = p.escape(rest)
			text.WriteRune(r)
		}
	}
	return text.String()
}

// escape reads one of Python's escapes. Its octal ones may have fewer than three digits.
func (p *parser) escape(text string) (r rune, rest string) {
	octal := text[1:min(4, len(text))]
	octal = octal[:len(octal)-len(strings.TrimLeft(octal, "01234567"))]
	if code, err := strconv.ParseInt(octal, 8, 32); err == nil {
		return rune(code), text[1+len(octal):]
	}
	r, _, rest, err := strconv.UnquoteChar(text, text[1])
	if err != nil {
		p.fail("an escape in a string is not supported")
	}
	return r, rest
}
