package generate

import (
	"fmt"
	"slices"
	"strings"
)

// An element is one of the allocation file.
type element struct {
	name, attributes, text string
	children               []*element
	// path is set on a queue.
	path string
}

func (e *element) add(name string, text any) *element {
	child := &element{name: name, text: fmt.Sprint(text)}
	e.children = append(e.children, child)
	return child
}

// set replaces the children of that name with one.
func (e *element) set(name string, text any) {
	e.children = slices.DeleteFunc(e.children, func(child *element) bool { return child.name == name })
	e.add(name, text)
}

func (e *element) addQueue(name string) *element {
	q := e.add("queue", "")
	q.attributes, q.path = fmt.Sprintf(` name="%s"`, name), e.path+"."+name
	return q
}

func (e *element) addRule(name, attributes string) *element {
	rule := e.add("rule", "")
	rule.attributes = fmt.Sprintf(` name="%s"%s`, name, attributes)
	return rule
}

func (e *element) isQueue() bool { return e.path != "" && e.name != "allocations" }

func (e *element) isLeaf() bool {
	return e.isQueue() && !strings.Contains(e.attributes, "parent") && !slices.ContainsFunc(e.children, (*element).isQueue)
}

func (e *element) isParent() bool { return e.isQueue() && !e.isLeaf() }

// find lists those of the element and all within it that pass the test.
func (e *element) find(test func(*element) bool) (found []*element) {
	if test(e) {
		found = append(found, e)
	}
	for _, child := range e.children {
		found = append(found, child.find(test)...)
	}
	return found
}

func (e *element) lines(indent string) []string {
	start := indent + "<" + e.name + e.attributes + ">"
	if len(e.children) == 0 {
		return []string{start + e.text + "</" + e.name + ">"}
	}
	lines := []string{start}
	for _, child := range e.children {
		lines = append(lines, child.lines(indent+"  ")...)
	}
	return append(lines, indent+"</"+e.name+">")
}
