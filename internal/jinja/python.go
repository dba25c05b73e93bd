package jinja

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// These read a value as Python would. Each abandons the expression if the value is unknown or of another type.

func (r *run) str(v Value) string {
	text, ok := known(v).(string)
	if !ok {
		panic(mistyped(v, "a string"))
	}
	r.spendText(1, len(text))
	return text
}

func (r *run) integer(v Value) int {
	n, ok := intOf(known(v))
	if !ok || int64(int(n)) != n {
		panic(invalid())
	}
	return int(n)
}

func (r *run) float(v Value) float64 {
	f, ok := floatOf(known(v))
	if !ok {
		panic(mistyped(v, "a number, not in quotes,"))
	}
	if n, isInt := v.Data.(int64); isInt && (n > 1<<53 || n < -1<<53) {
		panic(unsupported("so large a number"))
	}
	return f
}

func (r *run) dict(v Value) *Dict {
	d, ok := known(v).(*Dict)
	if !ok {
		panic(unsupported("such a value as a dictionary"))
	}
	r.spend(len(d.Keys))
	return d
}

// members returns a new slice of what a loop over the value would meet, in an order that may not be Python's.
func (r *run) members(v Value) []Value {
	switch data := known(v).(type) {
	case *List:
		r.spend(len(data.Items))
		for i := range data.Items {
			r.spendHandling(force(&data.Items[i]))
		}
		return slices.Clone(data.Items)
	case string:
		r.spend(len(data))
		return Strings(strings.Split(data, "")).Items()
	}
	return slices.Clone(r.dict(v).Keys)
}

func (r *run) items(v Value) []Value {
	if list, ok := v.Data.(*List); ok && list.unordered && len(list.Items) > 1 {
		panic(stop{Needing("a sort, as the order of a set differs from run to run")})
	}
	return r.members(v)
}

func intOf(data any) (int64, bool) {
	switch data {
	case true:
		return 1, true
	case false:
		return 0, true
	}
	n, ok := data.(int64)
	return n, ok
}

func floatOf(data any) (float64, bool) {
	if n, ok := intOf(data); ok {
		return float64(n), true
	}
	f, ok := data.(float64)
	return f, ok
}

func isUndefined(v Value) bool {
	_, undefined := v.Data.(Undefined)
	return undefined
}

// isDefined abandons the expression at an unknown value, which may be either.
func isDefined(v Value) bool {
	if _, unknown := v.Data.(Unknown); unknown {
		known(v)
	}
	return !isUndefined(v)
}

func (r *run) truth(v Value) bool {
	switch data := known(v).(type) {
	case nil:
		return false
	case string:
		return data != ""
	case *List:
		return len(data.Items) > 0
	case *Dict:
		return len(data.Keys) > 0
	}
	number, isNumber := floatOf(v.Data)
	return !isNumber || number != 0
}

// text is Python's str.
func (r *run) text(v Value) string {
	if _, ok := v.Data.(string); ok {
		return r.str(v)
	}
	return r.repr(v)
}

func (r *run) join(items []Value, separator string) string {
	r.spendText(len(items), len(separator))
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = r.text(item)
	}
	return strings.Join(texts, separator)
}

func (r *run) repr(v Value) string {
	r.enter()
	defer r.leave()
	var parts []Value
	switch data := known(v).(type) {
	case nil:
		return "None"
	case bool, int64, float64:
		return scalarText(data)
	case string:
		return quote(r.str(v))
	case *List:
		for _, item := range r.items(v) {
			parts = append(parts, Of(r.repr(item)))
		}
		if !data.tuple {
			return "[" + r.join(parts, ", ") + "]"
		}
	case *Dict:
		for key, item := range data.All {
			parts = append(parts, Of(r.repr(key)+": "+r.repr(item)))
		}
		return "{" + r.join(parts, ", ") + "}"
	}
	panic(unsupported("printing such a value"))
}

func scalarText(data any) string {
	switch data {
	case true:
		return "True"
	case false:
		return "False"
	}
	f, isFloat := data.(float64)
	switch size := math.Abs(f); {
	case !isFloat:
		return strconv.FormatInt(data.(int64), 10)
	case size != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

func quote(text string) string {
	mark := "'"
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		mark = `"`
	}
	text = strings.NewReplacer(`\`, `\\`, mark, `\`+mark, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(text)
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		panic(unsupported("printing such a string"))
	}
	return mark + text + mark
}

func (r *run) equal(a, b Value) bool {
	r.enter()
	defer r.leave()
	_, isNumber := floatOf(known(b))
	switch x := known(a).(type) {
	case *List:
		y, ok := b.Data.(*List)
		if ok && x.tuple != y.tuple {
			panic(unsupported("comparing a list with another sequence"))
		}
		return ok && slices.EqualFunc(r.items(a), r.items(b), r.equal)
	case *Dict:
		y := b.Dict()
		return y != nil && len(x.Keys) == len(y.Keys) && !slices.ContainsFunc(r.items(a), func(key Value) bool {
			other, found := y.Get(key.Data)
			return !found || !r.equal(r.item(a, key), other)
		})
	case bool, int64, float64:
		return isNumber && r.compare(a, b) == 0
	case string:
		y, ok := b.Data.(string)
		return ok && r.str(a) == y
	case nil:
		return b.Data == nil
	}
	panic(unsupported("comparing such a value"))
}

func (r *run) compare(a, b Value) int {
	r.enter()
	defer r.leave()
	x, xIsInt := intOf(known(a))
	y, yIsInt := intOf(known(b))
	switch a.Data.(type) {
	case string:
		return strings.Compare(r.str(a), r.str(b))
	case *List:
		if _, ok := b.Data.(*List); ok {
			return slices.CompareFunc(r.items(a), r.items(b), r.compare)
		}
	}
	if xIsInt && yIsInt {
		return cmp.Compare(x, y)
	}
	return cmp.Compare(r.float(a), r.float(b))
}

func (r *run) contains(container, v Value) bool {
	switch data := known(container).(type) {
	case string:
		return strings.Contains(r.str(container), r.str(v))
	case *Dict:
		_, found := data.Get(known(v))
		return found
	case Object:
		return isDefined(data(r.str(v)))
	}
	return slices.ContainsFunc(r.members(container), func(member Value) bool { return r.equal(member, v) })
}
