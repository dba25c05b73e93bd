package xmlconf

import (
	"errors"
	"fmt"
	"io/fs"

	"caplint/internal/jvm"
)

// A streamReader mirrors Configuration.Parser. That keeps no stack: it acts on local names wherever
// they stand, so a <value> within a <description> sets the value. Each included file gets its own.
type streamReader struct {
	*parseState
	property Property
	// hasName is false while Hadoop's name is null. fresh is set until the property has been added.
	hasName, fresh bool
	text           textBuffer
	openFields     int
	// include is the latest include's href; missing is set if its file was not found.
	include             *attribute
	missing, inFallback bool
}

func isField(local string) bool {
	return local == "name" || local == "value" || local == "final" || local == "source" || local == "tag"
}

func (r *streamReader) open(e *element) error {
	switch {
	case isField(e.local):
		r.openFields++
		r.text.reset()
	case e.local == "property":
		r.openProperty(e)
	case e.local == "fallback":
		r.inFallback = true
	case e.local == "include":
		return r.openInclude(e)
	}
	return nil
}

func (r *streamReader) openProperty(e *element) {
	r.property, r.hasName, r.fresh = Property{}, false, true
	p := &r.property
	if a := e.attribute("name"); a != nil {
		p.Name, p.NameSpan, r.hasName = a.value, a.valueSpan, true
	}
	if a := e.attribute("value"); a != nil {
		p.Value, p.ValueSpan, p.HasValue = a.value, a.valueSpan, true
	}
	if a := e.attribute("final"); a != nil {
		p.Final = a.value == "true"
	}
}

// openInclude looks beside the outermost file, however deep the include is: Hadoop asks the class path first.
func (r *streamReader) openInclude(e *element) error {
	r.include = e.attribute("href")
	if r.include == nil {
		return nil
	}
	source, err := r.openIncluded(r.include.value, r.including[0], r.include.valueSpan)
	if errors.Is(err, fs.ErrNotExist) {
		r.missing = true
		return nil
	}
	if err != nil {
		return err
	}
	return r.scanFile(source, r.newReader())
}

func (r *streamReader) characters(text string, _ Span, kind textKind) error {
	if r.openFields > 0 && (kind != cdataText || !r.DropsCDATA) {
		r.text.add(text)
	}
	return nil
}

func (r *streamReader) close(e *element, endTag Span) error {
	p := &r.property
	p.fromEntity = p.fromEntity || e.fromEntity
	if isField(e.local) {
		r.openFields--
	}
	switch e.local {
	case "name":
		if text := r.text.String(); text != "" {
			p.Name, p.NameSpan, r.hasName, r.fresh = jvm.Trim(text), contentOf(e.tag, endTag), true, true
		}
	case "value":
		if text := r.text.String(); text != "" {
			p.Value, p.ValueSpan, p.HasValue, r.fresh = text, contentOf(e.tag, endTag), true, true
		} else if !p.HasValue {
			p.ValueSpan = wholeOf(e.tag, endTag)
		}
	case "final":
		p.Final, r.fresh = r.text.String() == "true", true
	case "include":
		return r.closeInclude(e)
	case "property":
		if r.hasName && r.fresh && (r.missing || !r.inFallback) {
			p.Span, r.fresh = wholeOf(e.tag, endTag), false
			return r.addProperty(p)
		}
	}
	return nil
}

func (r *streamReader) closeInclude(e *element) error {
	if r.missing && !r.inFallback {
		href, at := "null", e.tag
		if r.include != nil {
			href, at = r.include.value, r.include.valueSpan
		}
		remedy := includeRemedy
		if len(r.including) > 1 {
			remedy = "This release looks beside the outermost file, not beside the one that includes: write the path from there."
		}
		return missingFile(at, href, remedy, fmt.Sprintf("Fetch fail on include for '%s' with no fallback", href))
	}
	r.missing, r.inFallback = false, false
	return nil
}

// A textBuffer joins pieces of text, and copies nothing for the usual single piece.
type textBuffer struct {
	joined string
	more   []byte
}

func (b *textBuffer) reset() { b.joined, b.more = "", b.more[:0] }

func (b *textBuffer) add(text string) {
	if b.joined == "" {
		b.joined = text
	} else {
		b.more = append(b.more, text...)
	}
}

func (b *textBuffer) String() string {
	if len(b.more) > 0 {
		b.joined, b.more = b.joined+string(b.more), b.more[:0]
	}
	return b.joined
}

// wholeOf spans an element. Both its tags are in one source, as XML requires.
func wholeOf(startTag, endTag Span) Span { return Span{startTag.Source, startTag.Start, endTag.End} }

// contentOf spans what stands between an element's tags, less the white space around it unless that is all.
func contentOf(startTag, endTag Span) Span {
	if startTag == endTag {
		return startTag
	}
	return trimSpan(Span{startTag.Source, startTag.End, endTag.Start})
}

func trimSpan(s Span) Span {
	if text := s.Source.Text; !isBlank(text[s.Start:s.End]) {
		for isSpace(text[s.Start]) {
			s.Start++
		}
		for isSpace(text[s.End-1]) {
			s.End--
		}
	}
	return s
}
