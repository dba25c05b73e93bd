package xmlconf

import (
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"caplint/internal/ruleid"
)

const xincludeNamespace = "http://www.w3.org/2001/XInclude"

// An xincluder does standard XInclude on one file for the DOM dialect, and passes on the result.
type xincluder struct {
	*parseState
	out    handler
	frames []includeFrame
}

// An includeFrame is an open element.
type includeFrame struct {
	// passed is set if the element went to out, and hidden if its content does not.
	passed, hidden bool
	// For an include: its href, whether its file is missing, and whether it has a fallback.
	href                 *attribute
	missing, hasFallback bool
}

func (x *xincluder) open(e *element) (err error) {
	parent := &includeFrame{}
	if len(x.frames) > 0 {
		parent = &x.frames[len(x.frames)-1]
	}
	own := includeFrame{hidden: parent.hidden}
	switch isXInclude := e.namespace == xincludeNamespace; {
	case isXInclude && e.local == "fallback" && parent.href != nil && !parent.hasFallback:
		parent.hasFallback, own.hidden = true, !parent.missing
	case isXInclude && parent.href != nil:
		return badInclude(e.tag, "an include can hold one fallback and no other XInclude element")
	case parent.hidden:
	case isXInclude && e.local == "fallback":
		return badInclude(e.tag, "a fallback must stand directly in an include")
	case isXInclude && e.local == "include":
		own.hidden = true
		own.href = e.attribute("href")
		if own.href == nil || own.href.value == "" {
			return badInclude(e.tag, "the include has no href")
		}
		err = x.include(e, own.href)
		if errors.Is(err, fs.ErrNotExist) {
			own.missing, err = true, nil
		} else {
			x.noteIfRelative(own.href.value, own.href.valueSpan)
		}
	default:
		own.passed = true
		err = x.out.open(e)
	}
	x.frames = append(x.frames, own)
	return err
}

func (x *xincluder) characters(text string, at Span, kind textKind) error {
	if x.frames[len(x.frames)-1].hidden {
		return nil
	}
	return x.out.characters(text, at, kind)
}

func (x *xincluder) close(e *element, endTag Span) error {
	own := x.frames[len(x.frames)-1]
	x.frames = x.frames[:len(x.frames)-1]
	switch {
	case own.passed:
		return x.out.close(e, endTag)
	case own.missing && !own.hasFallback:
		p := missingFile(own.href.valueSpan, own.href.value, includeRemedy, "no fallback element was found.")
		if e.attribute("xpointer") != nil {
			p.Message += ", or its xpointer selects nothing: only element(/1/2) is understood"
		}
		return p
	}
	return nil
}

func badInclude(at Span, message string) *Problem {
	return &Problem{Code: ruleid.BrokenInclude, Fatal: true, Span: at, Message: message, Remedy: `Write <xi:include href="FILE"/>.`}
}

func (x *xincluder) include(e *element, href *attribute) error {
	base := e.tag.Source.Path
	if strings.Contains(href.value, "#") {
		return badInclude(href.valueSpan, "an include's href cannot have a fragment")
	}
	if parse := e.attribute("parse"); parse != nil && parse.value == "text" {
		return x.includeText(href, base)
	} else if parse != nil && parse.value != "xml" {
		return badInclude(parse.valueSpan, "an include's parse is neither xml nor text")
	}
	source, err := x.openIncluded(href.value, base, href.valueSpan)
	if err != nil {
		return err
	}
	inner := &xincluder{parseState: x.parseState, out: x.out}
	pointer := e.attribute("xpointer")
	if pointer == nil {
		return x.scanFile(source, inner)
	}
	selector := &elementSelector{out: inner, want: childSequence(pointer.value), position: []int{0}}
	if err := x.scanFile(source, selector); err != nil || selector.found {
		return err
	}
	return fs.ErrNotExist
}

func (x *xincluder) includeText(href *attribute, base string) error {
	path, data, err := x.openBytes(href.value, base, href.valueSpan)
	if err != nil {
		return err
	}
	x.bytes += len(data)
	if x.bytes > MaxBytes {
		return PastLimit(href.valueSpan, MaxBytes, "text in one file and its includes")
	}
	source := DecodeText(path, data)
	return x.out.characters(source.Text, Span{source, 0, len(source.Text)}, plainText)
}

// childSequence reads the pointer element(/1/2), or gives nil.
func childSequence(pointer string) (sequence []int) {
	steps, ok := strings.CutPrefix(strings.TrimSpace(pointer), "element(/")
	for step := range strings.SplitSeq(strings.TrimSuffix(steps, ")"), "/") {
		n, err := strconv.Atoi(step)
		if !ok || err != nil {
			return nil
		}
		sequence = append(sequence, n)
	}
	return sequence
}

// An elementSelector passes on only the element at a child sequence.
type elementSelector struct {
	out  handler
	want []int
	// position holds the number of each open element among its siblings, and then how many children the last has had.
	position []int
	found    bool
}

func (s *elementSelector) selected() bool {
	return s.want != nil && len(s.position) > len(s.want) && slices.Equal(s.position[:len(s.want)], s.want)
}

func (s *elementSelector) open(e *element) error {
	s.position[len(s.position)-1]++
	s.position = append(s.position, 0)
	if !s.selected() {
		return nil
	}
	s.found = true
	return s.out.open(e)
}

func (s *elementSelector) characters(text string, at Span, kind textKind) error {
	if !s.selected() {
		return nil
	}
	return s.out.characters(text, at, kind)
}

func (s *elementSelector) close(e *element, endTag Span) (err error) {
	if s.selected() {
		err = s.out.close(e, endTag)
	}
	s.position = s.position[:len(s.position)-1]
	return err
}
