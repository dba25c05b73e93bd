package jinja

import (
	"path"
	"strconv"
	"strings"
)

func textFilter(c *call, name string) (Value, bool) {
	var text string
	switch name {
	case "string":
		text = c.text(c.in)
	case "lower", "upper", "capitalize", "replace":
		c.in.Data = c.text(c.in)
		for i := 0; name == "replace" && i < min(len(c.args), 2); i++ {
			c.args[i].Data = c.text(c.args[i])
		}
		return textMethod(c, name)
	case "trim":
		c.in.Data = c.text(c.in)
		return textMethod(c, "strip")
	case "split":
		return textMethod(c, name)
	case "format":
		text = c.percent(c.text(c.in), c.rest(0))
	case "e", "escape", "safe":
		// The result is Markup, which escapes what is added to it, so only printing it is supported.
		text = c.text(c.in)
		if name != "safe" {
			text = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&#34;", "'", "&#39;").Replace(text)
		}
		return Value{Data: Unknown{Needs: "support for text that has been escaped"}, pieces: []Piece{{Text: text, From: c.in.At}}}, true
	case "basename":
		_, text = path.Split(c.str(c.in))
	case "dirname":
		text, _ = path.Split(c.str(c.in))
		if trimmed := strings.TrimRight(text, "/"); trimmed != "" {
			text = trimmed
		}
	case "to_json":
		text = c.json(c.in)
	case "indent":
		text = c.indent(c.integer(c.optional(0, "width", int64(4))), c.flag(1, "first"))
	case "comment":
		text = c.comment(c.str(c.optional(0, "style", "plain")))
	default:
		return Value{}, false
	}
	return Of(text), true
}

// json is json.dumps, for text that needs no escape but of quotes and backslashes.
func (r *run) json(v Value) string {
	r.enter()
	defer r.leave()
	var parts []Value
	switch data := known(v).(type) {
	case nil:
		return "null"
	case string:
		if strings.ContainsFunc(r.str(v), func(r rune) bool { return r < ' ' || r > '~' }) {
			panic(unsupported("such text in to_json"))
		}
		return strconv.Quote(data)
	case *List:
		for _, item := range r.items(v) {
			parts = append(parts, Of(r.json(item)))
		}
		return "[" + r.join(parts, ", ") + "]"
	case *Dict:
		for key, item := range data.All {
			parts = append(parts, Of(r.json(Of(r.str(key)))+": "+r.json(item)))
		}
		return "{" + r.join(parts, ", ") + "}"
	}
	return strings.ToLower(r.repr(v))
}

func (c *call) indent(width int, first bool) string {
	lines := strings.Split(c.str(c.in), "\n")
	c.spendText(len(lines), max(width, 0))
	for i, line := range lines {
		if i == 0 && first || i > 0 && line != "" {
			lines[i] = strings.Repeat(" ", max(width, 0)) + line
		}
	}
	return strings.Join(lines, "\n")
}

func (c *call) comment(style string) string {
	var opening, mark, closing string
	switch style {
	case "plain":
		mark = "# "
	case "xml":
		opening, mark, closing = "<!--\n", " - ", "\n-->"
	default:
		panic(unsupported("the comment style %s", style))
	}
	mark = c.str(c.optional(byName, "decoration", mark))
	bare, text := strings.TrimRight(mark, " "), c.str(c.in)
	if bare == "" {
		panic(unsupported("a comment with no decoration"))
	}
	text = c.replace(mark+c.replace(text, "\n", "\n"+mark, -1), mark+"\n", bare+"\n", -1)
	return opening + bare + "\n" + text + "\n" + bare + closing
}

func (r *run) replace(text, old, with string, count int) string {
	r.spendText(strings.Count(text, old), len(with))
	return strings.Replace(text, old, with, count)
}

func textMethod(c *call, name string) (Value, bool) {
	text := c.str(c.in)
	switch name {
	case "lower", "upper", "capitalize":
		if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
			panic(unsupported("changing the case of such text"))
		}
		upper := map[string]int{"upper": len(text), "capitalize": min(1, len(text))}[name]
		return Of(strings.ToUpper(text[:upper]) + strings.ToLower(text[upper:])), true
	case "strip", "lstrip", "rstrip":
		cutset := c.str(c.optional(0, "chars", " \t\n\r\v\f\u0085\u00a0"))
		c.spendText(len(text), len(cutset)/64)
		if name != "rstrip" {
			text = strings.TrimLeft(text, cutset)
		}
		if name != "lstrip" {
			text = strings.TrimRight(text, cutset)
		}
		return Of(text), true
	case "replace":
		return Of(c.replace(text, c.str(c.arg(0, "old")), c.str(c.arg(1, "new")), c.integer(c.optional(2, "count", int64(-1))))), true
	case "startswith":
		return Of(strings.HasPrefix(text, c.str(c.arg(0, "")))), true
	case "endswith":
		return Of(strings.HasSuffix(text, c.str(c.arg(0, "")))), true
	case "isdigit":
		if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
			return Value{}, false
		}
		return Of(text != "" && strings.Trim(text, "0123456789") == ""), true
	case "split":
		return c.split(text, c.optional(0, "sep", nil), c.integer(c.optional(1, "maxsplit", int64(-1)))), true
	case "join":
		items := c.items(c.arg(0, ""))
		for _, item := range items {
			c.str(item)
		}
		return Of(c.join(items, text)).from(c.args[0]), true
	case "format":
		return Of(c.braces(text)).from(c.args...), true
	}
	return Value{}, false
}

func (c *call) split(text string, separator Value, limit int) Value {
	c.spend(len(text))
	var parts Value
	switch {
	case separator.Data == nil && limit < 0:
		parts = Strings(strings.Fields(text))
	case c.str(separator) == "":
		panic(invalid())
	case limit < 0:
		parts = Strings(strings.Split(text, c.str(separator)))
	default:
		parts = Strings(strings.SplitN(text, c.str(separator), min(limit, len(text))+1))
	}
	for i := range parts.Items() {
		parts.Items()[i].At = c.in.At
	}
	return parts
}
