package syntax

import (
	"slices"
	"strings"
	"unicode"

	"github.com/nikolalohinski/gonja/v2/tokens"
)

// body reads statements up to the name of one of the closing tags, which it returns, or else to the end of the template.
func (p *parser) body(closing ...string) (body []*Node, closedBy string) {
	defer p.nest()()
	for len(closing) > 0 || !p.at(tokens.EOF) {
		if p.at(tokens.Data) {
			body = append(body, p.literal()...)
			continue
		}
		opening := p.next()
		var n *Node
		switch opening.Type {
		case tokens.CommentBegin:
			n = node(Comment, "")
			if p.at(tokens.Data) {
				n.Name = p.next().Val
			}
			p.endTag(n, tokens.CommentEnd)
		case tokens.VariableBegin:
			if strings.HasPrefix(p.text[opening.Pos:], "{{+") {
				p.next()
			}
			p.inOutput = true
			n = node(Output, "", p.tuple(p.expression))
			p.inOutput = false
			p.endTag(n, tokens.VariableEnd)
		default:
			if name := p.take(closing...); name != "" {
				return body, name
			}
			n = p.block(p.name())
		}
		n.Start = p.offset(opening.Pos)
		body = append(body, n)
	}
	return body, ""
}

// literal returns the text between two tags, less the white space that they strip, as one node for each line end of two bytes.
func (p *parser) literal() (lines []*Node) {
	before := p.last
	data := p.next()
	after, text, start := p.stream.Current(), data.Val, data.Pos
	if strings.HasPrefix(strings.TrimSpace(before.Val), "-") {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
		start += len(data.Val) - len(text)
	}
	stripsIndent := p.LStripBlocks && (after.Type == tokens.BlockBegin || after.Type == tokens.CommentBegin)
	switch unindented := strings.TrimRight(text, " \t"); {
	case strings.HasSuffix(after.Val, "-"):
		text = strings.TrimRightFunc(text, unicode.IsSpace)
	case stripsIndent && !strings.HasSuffix(after.Val, "+") && (start+len(unindented) == 0 || p.text[start+len(unindented)-1] == '\n'):
		text = unindented
	}
	parts := []string{text}
	if len(p.joined) > 0 {
		parts = strings.SplitAfter(text, "\n")
	}
	for _, part := range slices.DeleteFunc(parts, func(part string) bool { return part == "" }) {
		lines = append(lines, &Node{Kind: Text, Name: part, Start: p.offset(start), End: p.offset(start + len(part))})
		start += len(part)
	}
	return lines
}

func (p *parser) endTag(n *Node, kind tokens.Type) {
	end := p.next()
	if end.Type != kind {
		p.fail("the end of the tag is expected")
	}
	if n.End == 0 {
		n.End = p.offset(end.Pos + len(end.Val))
	}
}

// section ends the tag that is open, and reads a body up to one of the closing tags' names.
func (p *parser) section(n *Node, closing ...string) ([]*Node, string) {
	p.take(":")
	p.endTag(n, tokens.BlockEnd)
	return p.body(closing...)
}

func (p *parser) block(name string) *Node {
	var n *Node
	switch name {
	case "if":
		n = p.branches()
	case "for":
		n = p.loop()
	case "set":
		n = p.assignment()
	case "filter":
		captured := node(Captured, "")
		n = node(Output, "", p.filters(p.filter(captured)))
		captured.Body, _ = p.section(n, "endfilter")
	case "macro":
		n = p.macro()
	case "with":
		n = node(With, "")
		for !p.at(tokens.BlockEnd) {
			n.Keywords = append(n.Keywords, Keyword{Name: p.name()})
			p.expect("=")
			n.Keywords[len(n.Keywords)-1].Value = p.expression()
			p.take(",")
		}
		n.Body, _ = p.section(n, "endwith")
	case "raw":
		n = node(With, "")
		tagEnd := p.stream.Current().Pos
		n.Body, _ = p.section(n, "endraw")
		// trim_blocks leaves the line end after this tag, but gonja's lexer takes it.
		if p.TrimBlocks && strings.HasPrefix(p.text[tagEnd:], "%}\n") {
			n.Body = slices.Insert(n.Body, 0, &Node{Kind: Text, Name: "\n", Start: n.End, End: n.End + 1})
		}
	case "include", "import", "from":
		n = p.otherTemplate(name)
	default:
		p.fail("the tag %q is not expected, or not supported", name)
	}
	p.endTag(n, tokens.BlockEnd)
	return n
}

func (p *parser) branches() *Node {
	defer p.nest()()
	start := p.offset(p.last.Pos)
	n := node(If, "", p.tuple(p.or))
	var closedBy string
	n.Start = start
	n.Body, closedBy = p.section(n, "elif", "else", "endif")
	switch closedBy {
	case "elif":
		n.Else = []*Node{p.branches()}
	case "else":
		n.Else, _ = p.section(n, "endif")
	}
	return n
}

func (p *parser) loop() *Node {
	n := node(For, "", p.tuple(p.primary))
	p.expect("in")
	n.Args = append(n.Args, p.tuple(p.or), &Node{Value: true})
	if p.take("if") != "" {
		n.Args[2] = p.expression()
	}
	n.Name = p.take("recursive")
	var closedBy string
	n.Body, closedBy = p.section(n, "else", "endfor")
	if closedBy == "else" {
		n.Else, _ = p.section(n, "endfor")
	}
	return n
}

func (p *parser) assignment() *Node {
	n := node(Set, "", p.tuple(func() *Node { return p.postfix(p.primary()) }))
	if p.take("=") != "" {
		n.Args = append(n.Args, p.tuple(p.expression))
		return n
	}
	captured := node(Captured, "")
	n.Args = append(n.Args, p.filters(captured))
	captured.Body, _ = p.section(n, "endset")
	return n
}

func (p *parser) macro() *Node {
	n := node(Macro, p.name())
	p.expect("(")
	p.until(")", func() {
		parameter := Keyword{Name: p.name()}
		if p.take("=") != "" {
			parameter.Value = p.expression()
		}
		n.Keywords = append(n.Keywords, parameter)
	})
	n.Body, _ = p.section(n, "endmacro")
	return n
}

func (p *parser) otherTemplate(tag string) *Node {
	n := node(Import, "", p.expression())
	switch tag {
	case "include":
		n.Kind = Include
		if p.take("ignore") != "" {
			p.expect("missing")
			n.Name = "ignore missing"
		}
	case "import":
		p.expect("as")
		n.Name = p.name()
	default:
		p.expect("import")
		for more := true; more; more = p.take(",") != "" {
			imported := Keyword{Name: p.name()}
			imported.Value = node(Name, imported.Name)
			if p.take("as") != "" {
				imported.Name = p.name()
			}
			n.Keywords = append(n.Keywords, imported)
		}
	}
	n.Value = tag == "include"
	if word := p.take("with", "without"); word != "" {
		p.expect("context")
		n.Value = word == "with"
	}
	return n
}
