package sitefile

import (
	"path/filepath"

	"caplint/internal/release"
	"caplint/xmlconf"
)

// XMLOptions mirrors the release's XML reader.
func XMLOptions(r release.Release, open func(path string) ([]byte, error)) xmlconf.Options {
	options := xmlconf.Options{Dialect: xmlconf.DOM, DropsCDATA: r.Has(release.DropsCDATA), Open: open}
	if r.Has(release.StreamingXML) {
		options.Dialect = xmlconf.Streaming
	}
	return options
}

// Declined returns the document of a file that caplint will not read.
func Declined(file string, reason error) *xmlconf.Document {
	source := &xmlconf.Source{Path: file}
	return Failed(source, xmlconf.NotFollowed(xmlconf.Span{Source: source}, filepath.Base(file), reason))
}

// Failed returns a document that holds nothing but the problem.
func Failed(source *xmlconf.Source, p *xmlconf.Problem) *xmlconf.Document {
	return &xmlconf.Document{Source: source, Problems: []xmlconf.Problem{*p}}
}
