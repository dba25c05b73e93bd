package syntax

import (
	"strings"

	"github.com/beevik/etree"

	"caplint/xmlconf"
)

// ParseXML returns a document's elements as maps, and their text as scalars. The nodes have no positions.
func ParseXML(source *xmlconf.Source) (*Node, error) {
	document := etree.NewDocument()
	if err := document.ReadFromString(source.Text); err != nil {
		return nil, err
	}
	return nodeOfElement(&document.Element, 0), nil
}

func nodeOfElement(e *etree.Element, depth int) *Node {
	n := &Node{Text: strings.TrimSpace(e.Text())}
	for _, child := range e.ChildElements() {
		n.kind = mapNode
		if depth < maxNesting {
			n.Items = append(n.Items, &Node{Text: child.Tag}, nodeOfElement(child, depth+1))
		}
	}
	return n
}
