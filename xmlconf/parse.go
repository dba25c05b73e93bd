package xmlconf

import (
	"errors"
	"strings"
)

// A Dialect is one of the ways in which Hadoop has read XML.
type Dialect uint8

// The dialects.
const (
	// Streaming is Woodstox, with Hadoop's own handling of includes. It goes by element names at any depth.
	Streaming Dialect = iota
	// DOM is the JDK's parser, with standard XInclude. It goes by an element's place in the tree.
	DOM
)

// Options control how a file is read.
type Options struct {
	Dialect Dialect
	// DropsCDATA mirrors the first releases of the streaming reader, which skip CDATA sections.
	DropsCDATA bool
	// Template is set where the file is rendered before Hadoop reads it, so that its placeholders are unknown values.
	// A file that has a condition or a loop is a template anyway.
	Template bool
	// Open returns the bytes of an included file or an external entity. An error that wraps fs.ErrNotExist
	// means that Hadoop would not find it either. Any other is caplint's own refusal, as is a nil Open.
	Open func(path string) ([]byte, error)
	// Embedded holds files by their base names, and is asked before Open.
	Embedded map[string]*Source
}

// A parseState is the state of one call of Parse, shared by the file and all that it includes.
type parseState struct {
	Options
	document *Document
	// including holds the paths of the files that are open, outermost first.
	including []string
	// The totals that the limits bound.
	bytes, includes, expansions, entityBytes int
}

// Parse reads one file. What is wrong with it is among the document's Problems.
func Parse(path string, data []byte, options Options) *Document {
	source, err := decodeXML(path, data, options.Dialect)
	return read(source, options, err)
}

// ParseEmbedded reads XML that Embed has placed within another file.
func ParseEmbedded(source *Source, options Options) *Document {
	d := read(source, options, nil)
	d.Source, d.Editable = source.outer, false
	return d
}

func read(source *Source, options Options, err error) *Document {
	if err != nil {
		return (&Document{Source: source}).failed(err)
	}
	if t := FindTemplate(source.Text, options.Template); t != nil {
		return readTemplate(source, options, t)
	}
	return readText(source, source.Text, options)
}

// readText reads text in place of the source's own, which is as long.
func readText(source *Source, text string, options Options) *Document {
	d := &Document{Source: source, Editable: true}
	d.Properties = make([]Property, 0, min(strings.Count(text, "</prop"), MaxProperties))
	r := &parseState{Options: options, document: d}
	return d.failed(r.scanText(source, text, r.newReader()))
}

// failed records the fatal problem, if err is one.
func (d *Document) failed(err error) *Document {
	if failure, ok := errors.AsType[*Problem](err); ok {
		d.Problems, d.Placeholders, d.Editable = []Problem{*explainFailure(failure)}, nil, false
	}
	return d
}

// newReader returns the dialect's reader, with a check of the file's shape beside it.
func (r *parseState) newReader() handler {
	shape := &shapeChecker{parseState: r}
	if r.Dialect == DOM {
		return &xincluder{parseState: r, out: teeHandler{shape, &treeReader{parseState: r}}}
	}
	return teeHandler{shape, &streamReader{parseState: r}}
}

func (r *parseState) scanFile(source *Source, out handler) error {
	return r.scanText(source, source.Text, out)
}

func (r *parseState) scanText(source *Source, text string, out handler) error {
	s := &scanner{parseState: r, tree: &openTree{out: out}, source: source, text: text}
	r.including = append(r.including, source.Path)
	err := s.file()
	r.including = r.including[:len(r.including)-1]
	return err
}

func (r *parseState) addProperty(p *Property) error {
	d := r.document
	if len(d.Properties) == MaxProperties {
		return PastLimit(p.Span, MaxProperties, "properties in one file")
	}
	if p.ValueSpan.Source == nil {
		p.ValueSpan = p.NameSpan
	}
	d.NotePlaceholders(p)
	d.Properties = append(d.Properties, *p)
	return nil
}

func (r *parseState) report(p Problem) {
	if len(r.document.Problems) < maxProblems {
		r.document.Problems = append(r.document.Problems, p)
	}
}

// A handler is told of a file's content, in order. An element is valid only during the call.
type handler interface {
	open(e *element) error
	close(e *element, endTag Span) error
	characters(text string, at Span, kind textKind) error
}

type textKind uint8

const (
	plainText textKind = iota
	cdataText
	// instruction is a processing instruction, which has no text but is a node of the DOM.
	instruction
)

// A teeHandler passes everything to two handlers.
type teeHandler [2]handler

func (t teeHandler) open(e *element) error {
	if err := t[0].open(e); err != nil {
		return err
	}
	return t[1].open(e)
}

func (t teeHandler) close(e *element, endTag Span) error {
	if err := t[0].close(e, endTag); err != nil {
		return err
	}
	return t[1].close(e, endTag)
}

func (t teeHandler) characters(text string, at Span, kind textKind) error {
	if err := t[0].characters(text, at, kind); err != nil {
		return err
	}
	return t[1].characters(text, at, kind)
}
