package jinja

import (
	"slices"
	"strconv"
	"strings"
)

func typeTest(c *call, name string) (Value, bool) {
	if name == "defined" || name == "undefined" {
		return Of(isDefined(c.in) == (name == "defined")), true
	}
	var is []string
	switch data := known(c.in).(type) {
	case nil:
		is = []string{"none"}
	case bool:
		is = []string{"boolean", "number", strconv.FormatBool(data)}
	case int64:
		is = []string{"integer", "number"}
	case float64:
		is = []string{"float", "number"}
	case string:
		is = []string{"string", "sequence", "iterable"}
	case *List:
		is = []string{"sequence", "iterable"}
	case *Dict:
		is = []string{"mapping", "sequence", "iterable"}
	default:
		return Value{}, false
	}
	names := []string{"none", "boolean", "number", "true", "false", "integer", "float", "string", "sequence", "iterable", "mapping"}
	return Of(slices.Contains(is, name)), slices.Contains(names, name)
}

// operatorOf returns the comparison that a word such as "ge" stands for, or "".
func operatorOf(word string) string {
	for _, words := range [][]string{
		{"==", "eq", "equalto"}, {"!=", "ne"}, {"<", "lt", "lessthan"}, {"<=", "le"}, {">", "gt", "greaterthan"}, {">=", "ge"}, {"in"},
	} {
		if slices.Contains(words, word) {
			return words[0]
		}
	}
	return ""
}

func valueTest(c *call, name string) (Value, bool) {
	if op := operatorOf(name); op != "" {
		return c.binary(op, c.in, c.arg(0, "")), true
	}
	switch name {
	case "even", "odd":
		return Of(c.equal(c.arithmetic("%", c.in, Of(int64(2))), Of(name == "odd"))), true
	case "divisibleby":
		return Of(!c.truth(c.arithmetic("%", c.in, c.arg(0, "num")))), true
	case "truthy", "falsy":
		return Of(c.truth(c.in) == (name == "truthy")), true
	case "contains":
		return Of(c.contains(c.in, c.arg(0, "value"))), true
	case "sameas":
		other := c.arg(0, "other")
		if _, isBool := known(other).(bool); isBool || other.Data == nil {
			return Of(known(c.in) == other.Data), true
		}
	case "match", "search", "regex":
		text := c.str(c.in)
		match := c.compile(c.str(c.arg(0, "pattern")), text, c.flag(1, "ignorecase")).FindStringIndex(text)
		return Of(match != nil && (name != "match" || match[0] == 0)), true
	case "version", "version_compare":
		other, op := c.arg(0, "version"), operatorOf(c.str(c.optional(1, "operator", "eq")))
		if op != "" && op != "in" {
			return c.binary(op, c.version(c.in), c.version(other)), true
		}
	}
	return Value{}, false
}

// version reads numbers with dots between them, which LooseVersion compares as a list.
func (c *call) version(v Value) Value {
	var parts []Value
	for part := range strings.SplitSeq(c.text(v), ".") {
		n, err := strconv.ParseUint(part, 10, 31)
		if err != nil {
			panic(unsupported("a version with more than numbers"))
		}
		parts = append(parts, Of(int64(n)))
	}
	return ListOf(parts...)
}
