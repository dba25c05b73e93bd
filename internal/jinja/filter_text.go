package jinja

import (
	"fmt"
	"path"
	"slices"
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
	case "indent":
		text = c.indent(c.integer(c.optional(0, "width", int64(4))), c.flag(1, "first"))
	case "comment":
		text = c.comment(c.str(c.optional(0, "style", "plain")))
	default:
		return Value{}, false
	}
	return Of(text), true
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

// percent is Python's % operator on a string, for %s, %d and %f with their widths.
func (r *run) percent(format string, args []Value) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(format, "%")
		out.WriteString(before)
		if !found && len(args) == 0 {
			return out.String()
		}
		if strings.HasPrefix(after, "%") {
			out.WriteByte('%')
			format = after[1:]
			continue
		}
		length := len(after) - len(strings.TrimLeft(after, "0123456789.-"))
		if length == len(after) || len(args) == 0 {
			panic(invalid())
		}
		out.WriteString(r.formatted(after[:length], after[length], args[0]))
		format, args = after[length+1:], args[1:]
	}
}

func (r *run) formatted(size string, verb byte, v Value) string {
	width, precision, hasPrecision := strings.Cut(strings.TrimPrefix(size, "-"), ".")
	switch {
	case len(width) > 2 || len(precision) > 2 || strings.ContainsAny(width+precision, "-."):
	case verb == 's' && !strings.HasPrefix(width, "0"):
		return fmt.Sprintf("%"+size+"s", r.text(v))
	case (verb == 'd' || verb == 'i') && !hasPrecision:
		return fmt.Sprintf("%"+size+"d", truncate(r.float(v)).Data)
	case verb == 'f':
		return fmt.Sprintf("%"+size+"f", r.float(v))
	}
	panic(unsupported("such a format"))
}

// braces is str.format, for {}, {0}, {name} and {:.2f}.
func (c *call) braces(format string) string {
	var out strings.Builder
	args := c.rest(0)
	c.taken = c.count()
	for next := 0; ; next++ {
		before, after, found := strings.Cut(format, "{")
		field, after, closed := strings.Cut(after, "}")
		if strings.Contains(before, "}") || found && !closed {
			panic(unsupported("such a format"))
		}
		out.WriteString(before)
		if !found {
			return out.String()
		}
		name, spec, _ := strings.Cut(field, ":")
		position, err := strconv.Atoi(name)
		if name == "" {
			position, err = next, nil
		}
		v, named := c.named.Get(name)
		switch {
		case err == nil && position >= 0 && position < len(args):
			v = args[position]
		case !named:
			panic(unsupported("such a format"))
		}
		_, isInt := v.Data.(int64)
		switch {
		case spec == "":
			out.WriteString(c.text(v))
		case slices.Contains([]byte("0."), spec[0]) && (strings.HasSuffix(spec, "f") || strings.HasSuffix(spec, "d") && isInt),
			spec == "d" && isInt:
			out.WriteString(c.percent("%"+spec, []Value{v}))
		default:
			panic(unsupported("such a format"))
		}
		format = after
	}
}
