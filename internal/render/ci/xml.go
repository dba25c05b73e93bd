package ci

import (
	"io"

	"github.com/beevik/etree"

	"caplint/internal/render/escape"
)

func element(parent *etree.Element, tag string, attributes ...string) *etree.Element {
	e := parent.CreateElement(tag)
	for i := 0; i < len(attributes); i += 2 {
		e.CreateAttr(attributes[i], escape.Plain(attributes[i+1]))
	}
	return e
}

func newXMLDocument() *etree.Document {
	d := etree.NewDocument()
	d.CreateProcInst("xml", `version="1.0" encoding="UTF-8"`)
	return d
}

func writeXML(w io.Writer, d *etree.Document) error {
	d.Indent(2)
	_, err := d.WriteTo(w)
	return err
}
