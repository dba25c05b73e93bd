package xmlconf

import (
	"errors"
	"iter"
	"strings"

	"caplint/internal/ruleid"
)

// An Element is an XML element with its position.
type Element struct {
	// Property has the tag's name. Its Value is the first child node, if that is text, which is all that Hadoop reads.
	// Its Span is the start tag alone where the element has others within it.
	Property
	// Tag and EndTag are the same for an element that is written as one tag.
	Tag, EndTag Span
	Attributes  []Property
	Children    []*Element
	// Empty is set if nothing but comments stands between the tags.
	Empty bool
	// Doctype is set on the root of a file that has a document type declaration.
	Doctype Span
}

// Attribute returns the attribute of that name, or nil.
func (e *Element) Attribute(name string) *Property {
	for i := range e.Attributes {
		if e.Attributes[i].Name == name {
			return &e.Attributes[i]
		}
	}
	return nil
}

// AttributeValue is Element.getAttribute, which gives "" for one that is missing.
func (e *Element) AttributeValue(name string) string {
	if a := e.Attribute(name); a != nil {
		return a.Value
	}
	return ""
}

// All yields the element and all within it, in the order of the file. It yields nothing for nil.
func (e *Element) All() iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		if e != nil {
			e.walk(yield)
		}
	}
}

func (e *Element) walk(yield func(*Element) bool) bool {
	if !yield(e) {
		return false
	}
	for _, child := range e.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// ParseElements reads a file that is no list of properties, as AllocationFileLoaderService does in every release:
// with the JDK's parser, which it asks for neither namespaces nor XInclude. The Document has a Root unless it fails.
func ParseElements(path string, data []byte, options Options) *Document {
	source, err := decodeXML(path, data, DOM)
	return readElements(source, options, err)
}

// ParseEmbeddedElements is ParseElements for XML that Embed has placed within another file.
func ParseEmbeddedElements(source *Source, options Options) *Document {
	d := readElements(source, options, nil)
	d.Source, d.Editable = source.outer, false
	return d
}

func readElements(source *Source, options Options, err error) *Document {
	d := &Document{Source: source, Editable: true}
	if t := FindTemplate(source.Text, options.Template); t != nil && len(t.tags) > 0 {
		return &Document{Source: source, Template: true, Needs: TemplateVariables}
	}
	options.Dialect = DOM
	r := &elementReader{parseState: &parseState{Options: options, document: d, including: []string{source.Path}}}
	s := &scanner{parseState: r.parseState, tree: &openTree{out: r}, source: source, text: source.Text}
	if err == nil {
		err = s.file()
	}
	failure, failed := errors.AsType[*Problem](err)
	if !failed {
		if s.tree.hasDoctype {
			start := strings.Index(s.text, "<!DOCTYPE")
			d.Root.Doctype = s.span(start, start+len("<!DOCTYPE"))
		}
		return d
	}
	failure = explainFailure(failure)
	d.Root, d.Editable = nil, false
	if failure.Code == ruleid.UnrenderedTemplate {
		d.Needs, d.Placeholders = TemplateVariables, []Span{failure.Span}
		return d
	}
	d.Problems, d.Placeholders, d.Needs = []Problem{*failure}, nil, ""
	return d
}

// An elementReader builds the DOM, less its comments.
type elementReader struct {
	*parseState
	stack []*Element
	count int
	// text is the first child node of the innermost element, and complete is set once that node has ended.
	text     textBuffer
	complete bool
	// placeholder is the first in the text of the innermost element since its last tag.
	placeholder Span
}

func (r *elementReader) open(e *element) error {
	r.count++
	if r.count > MaxProperties {
		return PastLimit(e.tag, MaxProperties, "elements in one file")
	}
	own := &Element{Property: Property{Name: e.name, fromEntity: e.fromEntity}, Tag: e.tag, Empty: true}
	for _, a := range e.attributes {
		own.Attributes = append(own.Attributes, Property{Name: a.name, Value: a.value, HasValue: true, Span: e.tag, ValueSpan: a.valueSpan})
		if start, _ := findPlaceholder(a.value); start >= 0 {
			r.placeholder = a.valueSpan
		}
	}
	r.notePlaceholder(nil)
	if len(r.stack) == 0 {
		r.document.Root = own
	} else {
		parent := r.stack[len(r.stack)-1]
		if len(parent.Children) == 0 {
			parent.Value = r.text.String()
		}
		parent.Children, parent.Empty = append(parent.Children, own), false
	}
	r.stack = append(r.stack, own)
	r.text.reset()
	r.complete = false
	return nil
}

func (r *elementReader) characters(text string, at Span, kind textKind) error {
	own := r.stack[len(r.stack)-1]
	if text == "" && kind == plainText {
		return nil
	}
	if start, _ := findPlaceholder(text); start >= 0 && r.placeholder.Source == nil {
		r.placeholder = trimSpan(at)
	}
	switch {
	case r.complete:
	case kind == instruction || own.HasValue && kind == cdataText:
		r.complete = true
	default:
		r.text.add(text)
		own.HasValue, r.complete = true, kind == cdataText
	}
	own.Empty = false
	return nil
}

func (r *elementReader) close(e *element, endTag Span) error {
	own := r.stack[len(r.stack)-1]
	r.stack, r.complete = r.stack[:len(r.stack)-1], true
	own.EndTag, own.Span, own.ValueSpan = endTag, e.tag, e.tag
	if len(own.Children) > 0 || len(own.Attributes) > 0 || len(r.stack) == 0 {
		r.notePlaceholder(nil)
	}
	if len(own.Children) == 0 {
		own.Value, own.Span, own.ValueSpan = r.text.String(), wholeOf(e.tag, endTag), contentOf(e.tag, endTag)
		r.notePlaceholder(own)
	}
	return nil
}

// notePlaceholder lists the pending placeholder, if any. One that is in no element's value may write any element.
func (r *elementReader) notePlaceholder(in *Element) {
	if r.placeholder.Source == nil {
		return
	}
	r.document.Placeholders = append(r.document.Placeholders, r.placeholder)
	r.placeholder = Span{}
	if in != nil {
		in.Templated = true
	} else {
		r.document.Needs = TemplateVariables
	}
}
