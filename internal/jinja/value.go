package jinja

import (
	"cmp"
	"fmt"

	"caplint/xmlconf"
)

// A Value is what an expression gives, with the place in a file of variables that it came from, if any.
type Value struct {
	// Data is nil for None, or a bool, int64, float64, string, Template, *List, *Dict, Object, Undefined or Unknown.
	Data any
	At   xmlconf.Span
	// pieces are what a macro or a block wrote, so that its text keeps its places.
	pieces []Piece
}

// A Template is a string in a file of variables that is rendered each time that it is used.
type Template string

// Undefined is the name of a variable or an attribute that is certainly not there.
type Undefined string

// An Unknown is a value that only a run of Ansible would give. It may be undefined too.
type Unknown struct {
	// Needs is a variable's name, or else a phrase that follows "unknown without".
	Needs string
	// Pattern is what is known of a string, with Hole for each part that is not.
	Pattern string
}

// Hole stands for any text in an Unknown's Pattern.
const Hole = "\x00"

// An Object has attributes that are looked up one at a time, as hostvars has.
type Object func(name string) Value

// A List is a list or a tuple.
type List struct {
	Items []Value
	// tuple is set for whatever Python would not print as a list, and unordered for a list that was made from a set.
	tuple, unordered bool
	// needs is set once it is unknown what the list holds.
	needs string
}

// A Dict keeps its keys in the order in which they were first set, as Python's does.
type Dict struct {
	Keys, Values []Value
	index        map[any]int
	needs        string
}

// A lazy is an item of a variable that has not been used yet. One item of a Dict may so refer to another.
type lazy func() Value

// A function is a macro, a method or one of Jinja's globals.
type function func(c *call) Value

// Of returns a value that came from no file.
func Of(data any) Value { return Value{Data: data} }

// ListOf returns a list of the items.
func ListOf(items ...Value) Value { return Of(&List{Items: items}) }

// Needing returns an Unknown.
func Needing(needs string) Value { return Of(Unknown{Needs: needs}) }

// Strings returns a list of the texts.
func Strings(texts []string) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = Of(text)
	}
	return ListOf(items...)
}

func tupleOf(items ...Value) Value { return Of(&List{Items: items, tuple: true}) }

// Needs returns what is missing for a value that is unknown or undefined, and "" for any other.
func (v Value) Needs() string {
	switch data := v.Data.(type) {
	case Unknown:
		return data.Needs
	case Undefined:
		return string(data)
	case *List:
		return data.needs
	case *Dict:
		return data.needs
	}
	return ""
}

// Items returns the items of a list, and nil for any other value.
func (v Value) Items() []Value {
	if list, ok := v.Data.(*List); ok {
		return list.Items
	}
	return nil
}

// Dict returns nil, which is an empty Dict to read, for any other value.
func (v Value) Dict() *Dict {
	d, _ := v.Data.(*Dict)
	return d
}

// Field returns the value of a Dict's key, or None.
func (v Value) Field(name string) Value {
	field, _ := v.Dict().Get(name)
	return field
}

// Text returns a scalar or a Template as it is written, the pattern of an Unknown, and otherwise "".
func (v Value) Text() string {
	switch data := v.Data.(type) {
	case string:
		return data
	case Template:
		return string(data)
	case Unknown:
		if data.Pattern != "" {
			return data.Pattern
		}
		return Hole
	case Undefined:
		return Hole
	case bool, int64, float64:
		return scalarText(data)
	}
	return ""
}

// from gives a value that has no place that of the first source that has one.
func (v Value) from(sources ...Value) Value {
	for _, source := range sources {
		if v.At.Source == nil {
			v.At = source.At
		}
	}
	return v
}

// hashed returns what Python tells keys apart by, for which 1, 1.0 and True are one.
func hashed(key any) (hash any, ok bool) {
	if number, ok := floatOf(key); ok {
		return number, true
	}
	switch key.(type) {
	case nil, string:
		return key, true
	}
	return nil, false
}

// Get returns the value of a key.
func (d *Dict) Get(key any) (v Value, found bool) {
	hash, ok := hashed(key)
	if d == nil || !ok {
		return Value{}, false
	}
	i, found := d.index[hash]
	if !found {
		return Value{}, false
	}
	return force(&d.Values[i]), true
}

// Set adds or replaces a key. One that is no scalar makes the whole Dict unknown.
func (d *Dict) Set(key, value Value) {
	hash, ok := hashed(key.Data)
	if !ok {
		d.needs = cmp.Or(key.Needs(), "support for a key that is no scalar")
		return
	}
	if i, found := d.index[hash]; found {
		d.Keys[i].At, d.Values[i] = key.At, value
		return
	}
	if d.index == nil {
		d.index = map[any]int{}
	}
	d.index[hash] = len(d.Keys)
	d.Keys, d.Values = append(d.Keys, key), append(d.Values, value)
}

// All yields the keys and values in order.
func (d *Dict) All(yield func(key, value Value) bool) {
	for i := 0; d != nil && i < len(d.Keys) && yield(d.Keys[i], force(&d.Values[i])); i++ {
	}
}

func force(item *Value) Value {
	if compute, ok := item.Data.(lazy); ok {
		*item = Needing("an end to a variable that refers to itself")
		*item = compute()
	}
	return *item
}

// A stop abandons the expression that uses an unknown or undefined value, which it holds. It is a panic that attempt recovers.
type stop struct{ Value }

// known returns the value's data, and abandons the expression if there is none.
func known(v Value) any {
	if needs := v.Needs(); needs != "" {
		if _, undefined := v.Data.(Undefined); !undefined {
			v.Data = Unknown{Needs: needs}
		}
		panic(stop{Value{Data: v.Data, At: v.At}})
	}
	return v.Data
}

// unsupported is what to panic with where Ansible may have an answer, and this package has none.
func unsupported(format string, args ...any) stop {
	return stop{Needing("support for " + fmt.Sprintf(format, args...))}
}

// invalid is what to panic with where Ansible itself fails.
func invalid() stop { return stop{Needing("an expression that Ansible can evaluate")} }

// mistyped is invalid, with the place of the variable that is to blame.
func mistyped(v Value, wanted string) stop {
	if v.At.Source == nil {
		return invalid()
	}
	at := v.At.Position()
	return stop{Needing(fmt.Sprintf("%s at %s:%d, as Ansible fails on what is there", wanted, at.File, at.Line))}
}

// attempt returns what compute does, or the value that stopped it.
func attempt(compute func() Value) (v Value) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case stop:
			v = r.Value
		default:
			panic(r)
		}
	}()
	return compute()
}
