// Package syntax parses JSON and YAML into one kind of tree, whose values know their place in the source.
package syntax

import "strings"

// The limits on a JSON or YAML file.
const (
	maxNesting = 100
	MaxValues  = 2_000_000
)

type nodeKind uint8

const (
	scalarNode nodeKind = iota
	listNode
	mapNode
)

// A Node is a value in a JSON or YAML file. The methods take a nil node as one that has nothing.
type Node struct {
	// Text is a scalar's value, and empty for null.
	Text string
	// Tag is a YAML tag that is not one of YAML's own, such as !Ref.
	Tag string
	// Plain is set for a YAML scalar with no quotes or block header, whose text decides its type.
	Plain bool
	// Items holds a list's items, or a map's keys and values by turns.
	Items []*Node
	// Start is the offset of the node; for a scalar, that of its text within any quote.
	Start int
	kind  nodeKind
	quote byte
}

func (n *Node) IsScalar() bool { return n != nil && n.kind == scalarNode }
func (n *Node) IsList() bool   { return n != nil && n.kind == listNode }
func (n *Node) IsMap() bool    { return n != nil && n.kind == mapNode }

// Entries yields a map's keys and values.
func (n *Node) Entries(yield func(key, value *Node) bool) {
	if !n.IsMap() {
		return
	}
	for i := 0; i+1 < len(n.Items); i += 2 {
		if !yield(n.Items[i], n.Items[i+1]) {
			return
		}
	}
}

// Get returns the last value under any of the keys, in any case.
func (n *Node) Get(keys ...string) (found *Node) {
	for key, value := range n.Entries {
		for _, want := range keys {
			if strings.EqualFold(key.Text, want) {
				found = value
			}
		}
	}
	return found
}

// TextOf returns the text of what Get finds, or "".
func (n *Node) TextOf(keys ...string) string {
	if value := n.Get(keys...); value != nil {
		return value.Text
	}
	return ""
}

// All returns what stands under the key as a list. Hadoop's REST replies leave out the brackets around a single item.
func (n *Node) All(key string) (found []*Node) {
	for k, value := range n.Entries {
		if k.Text == key && value.kind == listNode {
			found = append(found, value.Items...)
		} else if k.Text == key {
			found = append(found, value)
		}
	}
	return found
}
