package inventory

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"caplint/internal/input/ansible/repo"
	"caplint/internal/jinja"
	"caplint/internal/jinja/syntax"
	"caplint/xmlconf"
)

func (inv *Inventory) readINI(f *repo.File) error {
	f.NoteComments()
	g, kind := inv.group("ungrouped"), ""
	start := 0
	for written := range strings.Lines(strings.ReplaceAll(f.Text, "\r", "\n")) {
		line := strings.TrimSpace(written)
		at := xmlconf.Span{Source: f.Source, Start: start + strings.Index(written, line)}
		at.End, start = at.Start+len(line), start+len(written)
		code, _, _ := strings.Cut(line, "#")
		code = strings.TrimSpace(code)
		var err error
		switch {
		case line == "" || line[0] == '#' || line[0] == ';':
		case line[0] == '[' && strings.HasSuffix(code, "]"):
			var name string
			name, kind, _ = strings.Cut(code[1:len(code)-1], ":")
			g = inv.group(name)
			if strings.ContainsAny(name, " \t") || kind != "" && kind != "vars" && kind != "children" {
				err = errors.New("a section is [NAME], [NAME:children] or [NAME:vars], with no space")
			}
		case kind == "vars":
			err = setVariable(&g.Vars, line, at)
		case kind == "children":
			g.children = append(g.children, inv.group(code))
		default:
			err = inv.readHosts(g, at)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", at.Position().Line, err)
		}
	}
	return nil
}

// setVariable reads name=value, which stands at the span, perhaps with quotes that have been taken off.
func setVariable(vars *jinja.Dict, text string, at xmlconf.Span) error {
	name, value, ok := strings.Cut(text, "=")
	if !ok || name == "" {
		return errors.New("a variable is written as NAME=VALUE")
	}
	at.Start = min(at.End, at.Start+len(text)-len(strings.TrimLeft(value, " \t")))
	vars.Set(jinja.Of(strings.TrimSpace(name)), literal(strings.TrimSpace(value), at))
	return nil
}

// readHosts reads a host or a range and its variables, which are split as a shell does.
func (inv *Inventory) readHosts(g *Group, line xmlconf.Span) error {
	var pattern string
	vars := &jinja.Dict{}
	for rest := line.Content(); rest != "" && rest[0] != '#'; rest = strings.TrimLeft(rest, " \t") {
		at := xmlconf.Span{Source: line.Source, Start: line.End - len(rest)}
		word, length, err := shellWord(rest)
		at.End, rest = at.Start+length, rest[length:]
		if err == nil && pattern != "" {
			err = setVariable(vars, word, at)
		}
		if err != nil {
			return err
		}
		pattern = cmp.Or(pattern, word)
	}
	return inv.addHosts(g, pattern, vars)
}

func shellWord(text string) (word string, length int, err error) {
	var plain []byte
	var quote byte
	for ; length < len(text); length++ {
		switch c := text[length]; {
		case quote == 0 && (c == ' ' || c == '\t' || c == '#'):
			return string(plain), length, nil
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case c == '\\' && length+1 < len(text) && (quote == 0 || quote == '"' && strings.IndexByte(`"\`, text[length+1]) >= 0):
			length++
			plain = append(plain, text[length])
		default:
			plain = append(plain, c)
		}
	}
	if quote != 0 {
		return "", length, errors.New("a quote is not closed")
	}
	return string(plain), length, nil
}

// literal reads a value as a literal of Python if it is one, which a comment may then follow, and otherwise as a string.
func literal(text string, at xmlconf.Span) jinja.Value {
	code, _, _ := strings.Cut(text, "#")
	for _, candidate := range []string{text, strings.TrimSpace(code)} {
		if strings.Count(candidate, ".") == 1 && strings.Trim(candidate, "+-0123456789.") == "" {
			if f, err := strconv.ParseFloat(candidate, 64); err == nil {
				return jinja.Value{Data: f, At: at}
			}
		}
		isWord := candidate == "True" || candidate == "False" || candidate == "None"
		isAddress := strings.Count(candidate, ".") == 3 && strings.Trim(candidate, "0123456789.") == ""
		if candidate == "" || isAddress || !isWord && !strings.Contains(`+-0123456789"'[{(`, candidate[:1]) {
			break
		}
		// Jinja's literals are Python's, but for its words in lower case.
		if body, _ := syntax.Parse("{{ "+candidate+" }}", syntax.Options{}); len(body) == 1 {
			if v, ok := constant(body[0].Args[0], at); ok {
				return v
			}
		}
	}
	return jinja.Value{Data: repo.String(text), At: at}
}

func constant(n *syntax.Node, at xmlconf.Span) (v jinja.Value, ok bool) {
	items := make([]jinja.Value, len(n.Args))
	for i, arg := range n.Args {
		items[i], ok = constant(arg, at)
		if !ok {
			return v, false
		}
	}
	v = jinja.Value{Data: n.Value, At: at}
	switch n.Kind {
	case syntax.Constant:
		if text, isText := n.Value.(string); isText {
			v.Data = repo.String(text)
		} else if n.Name != "" && n.Name[0] >= 'a' {
			return v, false
		}
	case syntax.List, syntax.Tuple:
		v.Data = &jinja.List{Items: items}
	case syntax.Dict:
		v.Data = &jinja.Dict{}
		for i := 0; i < len(items); i += 2 {
			v.Dict().Set(items[i], items[i+1])
		}
	case syntax.Sign:
		sign := map[string]int64{"+": 1, "-": -1}[n.Name]
		switch number := items[0].Data.(type) {
		case int64:
			v.Data = sign * number
		case float64:
			v.Data = float64(sign) * number
		}
		return v, v.Data != nil && n.Args[0].Kind == syntax.Constant
	default:
		return v, false
	}
	return v, true
}
