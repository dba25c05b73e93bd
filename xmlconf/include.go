package xmlconf

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/ruleid"
)

const includeRemedy = "Create it, mend the path, or give the include an empty <xi:fallback/>."

func missingFile(at Span, href, remedy, hadoop string) *Problem {
	return &Problem{
		Code: ruleid.BrokenInclude, Fatal: true, Span: at, Message: fmt.Sprintf("the file %q does not exist", href),
		Remedy: remedy, Hadoop: hadoop,
	}
}

// NotFollowed returns caplint's refusal to read a file. The reason reads on from the name: "is a URL".
func NotFollowed(at Span, name string, reason error) *Problem {
	if limit, ok := errors.AsType[*Problem](reason); ok {
		placed := *limit
		placed.Span = at
		return &placed
	}
	return &Problem{
		Code: ruleid.FileNotFollowed, Fatal: true, Ours: true, Span: at,
		Message: fmt.Sprintf("caplint does not read %s: it %v", name, reason),
		Remedy:  "Hadoop may read it. Put a copy in the configuration directory, or name a directory that holds it with --include-root.",
	}
}

// locate returns the path of the file that href names, from the file base. It reports false for any other URL than an absolute file: one.
func (r *parseState) locate(href, base string) (path string, ok bool) {
	scheme, rest, hasScheme := strings.Cut(href, ":")
	hasScheme = hasScheme && len(scheme) > 1 && !strings.ContainsAny(scheme, "/.\\")
	if hasScheme {
		rest = strings.TrimPrefix(rest, "//localhost")
		if !strings.EqualFold(scheme, "file") || !strings.HasPrefix(rest, "/") {
			return "", false
		}
		href = rest
	}
	if strings.HasPrefix(href, "///") {
		href = href[2:]
	}
	if strings.HasPrefix(href, "//") || strings.HasPrefix(href, `\\`) {
		return "", false
	}
	if unescaped, err := url.PathUnescape(href); err == nil && (hasScheme || r.Dialect == DOM) {
		href = unescaped
	}
	path = filepath.FromSlash(href)
	if strings.HasPrefix(href, "/") || filepath.IsAbs(path) {
		return filepath.Clean(path), true
	}
	return filepath.Join(filepath.Dir(base), path), true
}

// openBytes returns a file's path and content. The error is fs.ErrNotExist or a *Problem.
func (r *parseState) openBytes(href, base string, at Span) (path string, data []byte, err error) {
	path, ok := r.locate(href, base)
	r.includes++
	if r.includes > maxIncludes {
		return "", nil, PastLimit(at, maxIncludes, "includes and external entities in one file")
	}
	switch {
	case !ok:
		p := NotFollowed(at, "this", errors.New("is a URL, and caplint opens no connection"))
		p.Remedy = "Hadoop may fetch it. Put a copy in the configuration directory, and name that."
		return "", nil, p
	case r.Open == nil:
		return "", nil, NotFollowed(at, fmt.Sprintf("%q", href), errors.New("is not part of the input"))
	}
	data, err = r.Open(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil, fs.ErrNotExist
	case err != nil:
		return "", nil, NotFollowed(at, fmt.Sprintf("%q", href), err)
	}
	return path, data, nil
}

// noteIfRelative records a reference that the parser itself resolves, from the outermost file.
func (r *parseState) noteIfRelative(href string, at Span) {
	d := r.document
	if at.Source == d.Source && !strings.HasPrefix(href, "/") && !strings.Contains(href, ":") {
		d.RelativeReferences = append(d.RelativeReferences, at)
	}
}

func (r *parseState) openXML(href, base string, at Span) (*Source, error) {
	if path, ok := r.locate(href, base); ok && r.Embedded[filepath.Base(path)] != nil && r.includes < maxIncludes {
		r.includes++
		return r.Embedded[filepath.Base(path)], nil
	}
	path, data, err := r.openBytes(href, base, at)
	if err != nil && r.Template && r.includes <= maxIncludes {
		// What a template includes lies beside its result, and need not lie beside it.
		r.document.Needs = "the file that the template includes"
		return &Source{Path: href, Text: "<configuration/>"}, nil
	}
	if err != nil {
		return nil, err
	}
	return decodeXML(path, data, r.Dialect)
}

// openIncluded is openXML for a file that may include others in its turn.
func (r *parseState) openIncluded(href, base string, at Span) (*Source, error) {
	path, _ := r.locate(href, base)
	if slices.ContainsFunc(r.including, func(open string) bool { return filepath.Clean(open) == path }) {
		p := &Problem{
			Code: ruleid.BrokenInclude, Fatal: true, Span: at, Hadoop: "java.lang.StackOverflowError",
			Message: fmt.Sprintf("%q includes itself, directly or through other files", href), Remedy: "Remove this include.",
		}
		if r.Dialect == DOM {
			p.Hadoop = "Recursive include detected."
		}
		return nil, p
	}
	if len(r.including) > maxIncludeDepth {
		return nil, PastLimit(at, maxIncludeDepth, "levels of includes within includes")
	}
	return r.openXML(href, base, at)
}
