package jinja

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

// choiceFilter has the filters that pick a value, and so may be given one that is undefined.
func choiceFilter(c *call, name string) (Value, bool) {
	switch name {
	case "default", "d":
		fallback, ifFalse := c.optional(0, "default_value", ""), c.flag(1, "boolean")
		if !isDefined(c.in) || ifFalse && !c.truth(c.in) {
			return fallback, true
		}
		return c.in, true
	case "mandatory":
		c.given(0, "msg")
		if !isDefined(c.in) {
			return Needing(c.in.Needs()), true
		}
		return c.in, true
	case "ternary":
		ifTrue, ifFalse, ifNone := c.arg(0, "true_val"), c.arg(1, "false_val"), c.optional(2, "none_val", nil)
		switch {
		case c.in.Data == nil && ifNone.Data != nil:
			return ifNone, true
		case c.truth(c.in):
			return ifTrue, true
		}
		return ifFalse, true
	case "bool":
		if text, ok := known(c.in).(string); ok {
			return Of(slices.Contains([]string{"yes", "on", "true", "1"}, strings.ToLower(text))), true
		}
		number, _ := floatOf(c.in.Data)
		return Of(number == 1), true
	}
	return Value{}, false
}

func numberFilter(c *call, name string) (Value, bool) {
	switch name {
	case "int":
		fallback := c.optional(0, "default", int64(0))
		if n, ok := intOf(known(c.in)); ok {
			return Of(n), true
		}
		if f, ok := c.toFloat(); ok {
			if math.Abs(f) >= 1<<53 {
				panic(unsupported("so large a number"))
			}
			return truncate(f), true
		}
		return fallback, true
	case "float":
		fallback := c.optional(0, "default", 0.0)
		if f, ok := c.toFloat(); ok {
			return Of(f), true
		}
		return fallback, true
	case "abs":
		if n, ok := intOf(known(c.in)); ok {
			return c.arithmetic("*", Of(n), Of(1|n>>63)), true
		}
		return Of(math.Abs(c.float(c.in))), true
	case "round":
		return c.round(c.integer(c.optional(0, "precision", int64(0))), c.str(c.optional(1, "method", "common"))), true
	case "pow":
		return Of(exactPower(c.float(c.in), c.float(c.arg(0, "y")))), true
	case "human_to_bytes":
		text := strings.TrimSuffix(strings.TrimSpace(c.text(c.in)), "B")
		digits := strings.TrimRight(text, "KMGT")
		number, ok := parseFloat(digits)
		if unit := text[len(digits):]; ok && len(unit) == 1 && strings.Trim(digits, "0123456789. ") == "" {
			return truncate(math.RoundToEven(math.Ldexp(number, 10*strings.Index(" KMGT", unit)))), true
		}
		panic(unsupported("such a size in human_to_bytes"))
	}
	return Value{}, false
}

// toFloat is Python's float, and reports whether that takes the value.
func (c *call) toFloat() (float64, bool) {
	if _, ok := known(c.in).(string); ok {
		return parseFloat(c.str(c.in))
	}
	return floatOf(c.in.Data)
}

func parseFloat(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	f, err := strconv.ParseFloat(text, 64)
	odd := strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' || r == '_' })
	if odd && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz") == text || errors.Is(err, strconv.ErrRange) {
		panic(unsupported("a number that is written so"))
	}
	if err != nil || strings.ContainsAny(text, "xX") {
		return 0, false
	}
	finite(f)
	return f, true
}

// round goes by a float's exact decimal value, and takes a half to the even digit.
func (c *call) round(digits int, method string) Value {
	f := c.float(c.in)
	if whole, isInt := intOf(c.in.Data); isInt && method == "common" && digits < 0 && digits > -10 && math.Abs(f) < 1e12 {
		return truncate(math.RoundToEven(float64(whole)/math.Pow10(-digits)) * math.Pow10(-digits))
	}
	if digits < 0 || digits > 15 {
		panic(unsupported("rounding to %d digits", digits))
	}
	scale := math.Pow10(digits)
	whole, isInt := intOf(c.in.Data)
	switch {
	case method == "common" && isInt:
		return Of(whole)
	case method == "common":
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'f', digits, 64), 64)
		return Of(rounded)
	case method == "ceil":
		return c.arithmetic("/", truncate(math.Ceil(f*scale)), Of(scale))
	case method == "floor":
		return c.arithmetic("/", truncate(math.Floor(f*scale)), Of(scale))
	}
	panic(invalid())
}
