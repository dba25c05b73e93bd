package jinja

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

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
