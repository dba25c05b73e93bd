package xmlconf

import (
	"fmt"

	"caplint/internal/jvm"
	"caplint/internal/ruleid"
)

// A role is what an element is to the DOM reader, which goes by its place.
type role uint8

const (
	// A container is the root, or a <configuration> within a container.
	container role = iota
	// A propertyElement is any other child of a container. It counts as a property, whatever its name.
	propertyElement
	// A field is a <name>, <value>, <final> or <source> directly in a propertyElement.
	field
	unread
)

func (parent role) ofChild(name string) role {
	switch {
	case parent == container && name == "configuration":
		return container
	case parent == container:
		return propertyElement
	case parent == propertyElement && isField(name) && name != "tag":
		return field
	}
	return unread
}

// A treeReader mirrors Configuration.loadResource on a DOM, which takes only the first child node of a field.
type treeReader struct {
	*parseState
	roles    []role
	property Property
	hasName  bool
	// text is the open field's first node. hasNode is set once that has begun, and complete once it has ended.
	text              textBuffer
	hasNode, complete bool
}

func (r *treeReader) inField() bool { return len(r.roles) > 0 && r.roles[len(r.roles)-1] == field }

func (r *treeReader) open(e *element) error {
	if r.inField() {
		if !r.hasNode {
			return r.notText(e.tag)
		}
		r.complete = true
	}
	own := container
	if len(r.roles) > 0 {
		own = r.roles[len(r.roles)-1].ofChild(e.name)
	}
	r.roles = append(r.roles, own)
	if own == propertyElement {
		r.property, r.hasName = Property{}, false
	}
	if own == field {
		r.text.reset()
		r.hasNode, r.complete = false, false
	}
	return nil
}

func (r *treeReader) characters(text string, at Span, kind textKind) error {
	switch {
	case !r.inField() || r.complete:
	case r.hasNode && kind != plainText:
		r.complete = true
	case kind == instruction:
		return r.notText(at)
	case text != "" || kind == cdataText:
		r.text.add(text)
		r.hasNode, r.complete = true, kind == cdataText
	}
	return nil
}

func (r *treeReader) close(e *element, endTag Span) error {
	own, p := r.roles[len(r.roles)-1], &r.property
	r.roles = r.roles[:len(r.roles)-1]
	p.fromEntity = p.fromEntity || e.fromEntity
	switch {
	case own == propertyElement && r.hasName:
		p.Span = wholeOf(e.tag, endTag)
		return r.addProperty(p)
	case own != field:
	case !r.hasNode:
		if e.name == "value" && !p.HasValue {
			p.ValueSpan = wholeOf(e.tag, endTag)
		}
	case e.name == "name":
		p.Name, p.NameSpan, r.hasName = jvm.Trim(r.text.String()), contentOf(e.tag, endTag), true
	case e.name == "value":
		p.Value, p.ValueSpan, p.HasValue = r.text.String(), contentOf(e.tag, endTag), true
	case e.name == "final":
		p.Final = r.text.String() == "true"
	}
	return nil
}

func (r *treeReader) notText(at Span) *Problem {
	message := "markup stands where this release needs the text of a name or a value"
	if r.hasName {
		message = fmt.Sprintf("markup stands where this release needs text, in %s", r.property.Name)
	}
	return &Problem{
		Code: ruleid.MalformedXML, Fatal: true, Span: at, Key: r.property.Name, Message: message,
		Remedy: "Write &lt; for a < that is part of the text.", Hadoop: "java.lang.ClassCastException",
	}
}
