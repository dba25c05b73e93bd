package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nikolalohinski/gonja/v2/tokens"
)

func node(kind Kind, name string, args ...*Node) *Node {
	return &Node{Kind: kind, Name: name, Args: args}
}

// tuple reads an item, or several with commas between them.
func (p *parser) tuple(item func() *Node) *Node {
	first := item()
	if p.word() != "," {
		return first
	}
	n := node(Tuple, "", first)
	for p.take(",") != "" && p.word() != ")" && !p.at(tokens.BlockEnd) && !p.at(tokens.VariableEnd) {
		n.Args = append(n.Args, item())
	}
	return n
}

func (p *parser) expression() *Node {
	defer p.nest()()
	n := p.or()
	for p.take("if") != "" {
		n = node(Conditional, "", p.or(), n)
		if p.take("else") != "" {
			n.Args = append(n.Args, p.expression())
		}
	}
	return n
}

// chain reads operators that bind to the left, as even ** does in Jinja.
func (p *parser) chain(kind Kind, operand func() *Node, operators ...string) *Node {
	n := operand()
	for op := p.take(operators...); op != ""; op = p.take(operators...) {
		n = node(kind, op, n, operand())
	}
	return n
}

func (p *parser) or() *Node      { return p.chain(Logical, p.and, "or") }
func (p *parser) and() *Node     { return p.chain(Logical, p.not, "and") }
func (p *parser) sum() *Node     { return p.chain(Binary, p.concat, "+", "-") }
func (p *parser) concat() *Node  { return p.chain(Binary, p.product, "~") }
func (p *parser) product() *Node { return p.chain(Binary, p.power, "*", "/", "//", "%") }
func (p *parser) power() *Node   { return p.chain(Binary, p.filtered, "**") }

func (p *parser) not() *Node {
	if p.take("not") == "" {
		return p.comparison()
	}
	defer p.nest()()
	return node(Not, "", p.not())
}

// comparison writes a < b < c as a < b and b < c.
func (p *parser) comparison() *Node {
	left := p.sum()
	for all, first := left, true; ; first = false {
		op := p.take("==", "!=", "<", "<=", ">", ">=", "in", "not")
		if op == "" {
			return all
		}
		if op == "not" {
			p.expect("in")
			op = "not in"
		}
		one := node(Binary, op, left, p.sum())
		left = one.Args[1]
		if first {
			all = one
		} else {
			all = node(Logical, "and", all, one)
		}
	}
}

func (p *parser) filtered() *Node { return p.filters(p.signed()) }

func (p *parser) filters(n *Node) *Node {
	for {
		switch p.take("|", "is") {
		case "|":
			n = p.filter(n)
		case "is":
			n = p.test(n)
		default:
			return n
		}
	}
}

func (p *parser) filter(operand *Node) *Node {
	n := node(Filter, p.dottedName(), operand)
	if p.take("(") != "" {
		p.arguments(n)
	}
	return n
}

func (p *parser) dottedName() string {
	parts := []string{p.name()}
	for p.take(".") != "" {
		parts = append(parts, p.name())
	}
	return strings.Join(parts, ".")
}

func (p *parser) test(operand *Node) *Node {
	negated := p.take("not") != ""
	n := node(Test, p.dottedName(), operand)
	word := p.word()
	switch {
	case p.take("(") != "":
		p.arguments(n)
	case slices.Contains([]string{"else", "or", "and"}, word):
	case IsName(word) || word == "[" || word == "{" || p.at(tokens.String) || p.at(tokens.Integer) || p.at(tokens.Float):
		n.Args = append(n.Args, p.postfix(p.primary()))
	}
	if negated {
		return node(Not, "", n)
	}
	return n
}

func (p *parser) signed() *Node {
	sign := p.take("-", "+")
	if sign == "" {
		return p.postfix(p.primary())
	}
	defer p.nest()()
	return node(Sign, sign, p.signed())
}

func (p *parser) primary() *Node {
	switch {
	case p.at(tokens.String):
		var text strings.Builder
		for p.at(tokens.String) {
			text.WriteString(p.quoted())
		}
		return &Node{Value: text.String()}
	case p.at(tokens.Integer) || p.at(tokens.Float):
		return p.number(strings.TrimSpace(p.next().Val))
	}
	switch word := p.take("(", "[", "{", "true", "True", "false", "False", "none", "None"); word {
	case "(":
		if p.take(")") != "" {
			return node(Tuple, "")
		}
		n := p.tuple(p.expression)
		p.expect(")")
		return n
	case "[":
		n := node(List, "")
		p.until("]", func() { n.Args = append(n.Args, p.expression()) })
		return n
	case "{":
		n := node(Dict, "")
		p.until("}", func() {
			key := p.expression()
			p.expect(":")
			n.Args = append(n.Args, key, p.expression())
		})
		return n
	case "true", "True", "false", "False":
		return &Node{Name: word, Value: strings.EqualFold(word, "true")}
	case "none", "None":
		return &Node{Name: word}
	}
	return node(Name, p.name())
}

func (p *parser) number(text string) *Node {
	isInteger := !strings.ContainsAny(text, ".eE") || strings.ContainsAny(text, "xX")
	whole, wholeErr := strconv.ParseInt(text, 0, 64)
	float, floatErr := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	switch {
	case isInteger && wholeErr == nil && (text[0] != '0' || whole == 0 || floatErr != nil):
		return &Node{Value: whole}
	case isInteger || floatErr != nil || strings.HasSuffix(text, "."):
		p.fail("a number is malformed or too large")
	}
	return &Node{Value: float}
}

// until reads items with commas between them, and the closing bracket.
func (p *parser) until(closing string, item func()) {
	for p.take(closing) == "" {
		item()
		if p.take(",") == "" {
			p.expect(closing)
			return
		}
	}
}

func (p *parser) postfix(n *Node) *Node {
	for {
		switch p.take(".", "[", "(") {
		case ".":
			if !p.at(tokens.Integer) && !p.at(tokens.Float) {
				n = node(Attribute, p.name(), n)
				continue
			}
			// gonja reads item.0.1 as item.(0.1).
			for index := range strings.SplitSeq(p.next().Val, ".") {
				n = node(Item, "", n, p.number(index))
			}
		case "[":
			n = p.subscript(n)
		case "(":
			n = node(Call, "", n)
			p.arguments(n)
		default:
			return n
		}
	}
}

func (p *parser) subscript(operand *Node) *Node {
	n := node(Slice, "", operand, &Node{}, &Node{}, &Node{})
	for i := 1; i < len(n.Args); i++ {
		if word := p.word(); word != ":" && word != "]" {
			n.Args[i] = p.expression()
		}
		if p.take(":") == "" {
			if i == 1 {
				n = node(Item, "", operand, n.Args[1])
			}
			break
		}
	}
	p.expect("]")
	return n
}

func (p *parser) arguments(call *Node) {
	p.until(")", func() {
		argument := p.expression()
		if argument.Kind == Name && p.take("=") != "" {
			call.Keywords = append(call.Keywords, Keyword{argument.Name, p.expression()})
		} else {
			call.Args = append(call.Args, argument)
		}
	})
}
