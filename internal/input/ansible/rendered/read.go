package rendered

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/input/ansible/play"
	"caplint/internal/input/ansible/repo"
	"caplint/internal/input/confdir"
	"caplint/internal/input/sitefile"
	"caplint/internal/jinja"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// A Directory is the configuration directory of a host.
type Directory struct {
	confdir.Directory
	// Contents holds the text of each of Files.
	Contents map[string]string
}

// texts is a directory's files by name, wherever they are said to be.
type texts map[string]*text

func (all texts) Read(path string) ([]byte, error) {
	switch t := all[filepath.Base(path)]; {
	case t == nil:
		return nil, fs.ErrNotExist
	case t.Unread != "" || t.Source.Failure != nil:
		return []byte("<configuration>{{ unknown }}</configuration>" + blockTags), nil
	case !t.Rendered && t.Failure == nil:
		return t.Source.Data, nil
	default:
		return []byte(t.content), nil
	}
}

func (texts) ReadDir(string) ([]fs.DirEntry, error) { return nil, errors.ErrUnsupported }

// Read reads the files as one directory.
func Read(r *repo.Repo, files []*play.File, rel release.Release) (Directory, error) {
	all := texts{}
	for _, f := range files {
		all[f.Name] = newText(f)
		if err := r.Engine.Charge(len(all[f.Name].content) / 16); err != nil {
			return Directory{}, err
		}
	}
	read, err := confdir.Read(string(filepath.Separator), all, rel)
	dir := Directory{read, map[string]string{}}
	if slices.ContainsFunc(files, func(f *play.File) bool { return f.Added != nil && slices.Contains(sitefile.WorkerFiles(rel), f.Name) }) {
		dir.Workers = 0
	}
	for name, d := range dir.Files {
		if t := all[filepath.Base(d.Source.Path)]; t != nil {
			dir.Files[name], dir.Contents[name] = all.document(r, t, d), t.content
		}
	}
	return dir, err
}

// document moves a document's spans from the text to where that came from.
func (all texts) document(r *repo.Repo, t *text, d *xmlconf.Document) *xmlconf.Document {
	if t.Source.Failure != nil {
		return sitefile.Failed(t.Source.Source, t.Source.Failure)
	}
	if t.Unread != "" {
		return &xmlconf.Document{Source: &xmlconf.Source{Path: t.Source.Path}, Needs: "the deployed " + t.Name}
	}
	for _, broken := range r.Broken {
		if slices.ContainsFunc(t.Pieces, func(p jinja.Piece) bool { return p.Needs == broken.Mended() || p.Doubt == broken.Mended() }) {
			return sitefile.Failed(broken.Source, broken.Failure)
		}
	}
	if strings.HasSuffix(t.Name, ".json") {
		return &xmlconf.Document{Source: &xmlconf.Source{Path: t.Source.Path, Text: t.content}}
	}
	if needsOf(t.pieces) != "" {
		// The note on templates is ours to give, with the variables' names.
		d.Notes = slices.DeleteFunc(d.Notes, func(note string) bool { return strings.HasPrefix(note, "Templates ") })
		d.Template, d.Placeholders = false, nil
		if d.Needs != "" {
			d.Needs = cmp.Or(t.needsOutside(d), d.Needs)
		}
	} else if t.Failure != nil {
		d.Notes = append(d.Notes, fmt.Sprintf("%s is not rendered: %s.", t.Source.Path, t.Failure))
	}
	d.Source, d.Editable = t.Source.Source, false
	all.moveSpans(d)
	for _, p := range t.Pieces {
		if p.Comment {
			d.Comments = append(d.Comments, xmlconf.Comment{Text: p.Text, Span: p.Span})
		}
	}
	addVariableComments(r, d)
	if t.Added != nil {
		doubtAdded(d, strings.Join(t.Added, "\n"))
	}
	return d
}

// doubtAdded makes unknown the keys that a text names, which a task adds to the file.
func doubtAdded(d *xmlconf.Document, added string) {
	const needs = "what blockinfile or lineinfile adds"
	d.Needs = cmp.Or(d.Needs, needs)
	for i := range d.Properties {
		if p := &d.Properties[i]; strings.Contains(added, p.Name) {
			p.Needs, p.TemplateSpan = needs, cmp.Or(p.TemplateSpan, p.ValueSpan)
		}
	}
}

// needsOutside returns what is missing for the text between the document's properties, or else for any of it.
func (t *text) needsOutside(d *xmlconf.Document) string {
	at := max(strings.Index(t.content, "<configuration"), 0)
	for _, p := range append(slices.Clip(d.Properties), xmlconf.Property{Span: xmlconf.Span{Start: len(t.content)}}) {
		if needs := needsOf(t.within(xmlconf.Span{Start: at, End: p.Span.Start})); needs != "" {
			return needs
		}
		at = p.Span.End
	}
	return needsOf(t.pieces)
}

func (all texts) of(s xmlconf.Span) *text {
	if s.Source == nil {
		return nil
	}
	return all[filepath.Base(s.Source.Path)]
}

func (all texts) move(spans ...*xmlconf.Span) {
	for _, s := range spans {
		if t := all.of(*s); t != nil {
			*s = t.place(*s)
		}
	}
}

func (all texts) moveSpans(d *xmlconf.Document) {
	for i := range d.Properties {
		all.moveProperty(&d.Properties[i])
	}
	for e := range d.Root.All() {
		all.moveProperty(&e.Property)
		all.move(&e.Tag, &e.EndTag, &e.Doctype)
		for i := range e.Attributes {
			all.moveProperty(&e.Attributes[i])
		}
	}
	for i := range d.Comments {
		all.move(&d.Comments[i].Span)
	}
	for i := range d.Problems {
		all.move(&d.Problems[i].Span)
	}
	for _, spans := range [][]xmlconf.Span{d.Placeholders, d.RelativeReferences} {
		for i := range spans {
			all.move(&spans[i])
		}
	}
}

// moveProperty points a value at the first variable that it was made from, and likewise a name that is all one variable.
func (all texts) moveProperty(p *xmlconf.Property) {
	t := all.of(p.Span)
	if t == nil {
		return
	}
	value, name, whole := t.within(p.ValueSpan), t.within(p.NameSpan), t.within(p.Span)
	all.move(&p.Span, &p.NameSpan, &p.ValueSpan)
	if !t.Rendered {
		return
	}
	if p.Needs != "" || p.Templated && needsOf(value) != "" {
		p.Needs, p.Templated = cmp.Or(needsOf(value), needsOf(whole), p.Needs), false
	}
	if len(name) == 1 && name[0].From.Source != nil {
		p.NameSpan = name[0].From
	}
	if p.Needs != "" || slices.ContainsFunc(value, func(piece jinja.Piece) bool { return !piece.Literal }) {
		p.TemplateSpan = p.ValueSpan
	}
	if i := slices.IndexFunc(value, func(piece jinja.Piece) bool { return piece.From.Source != nil }); i >= 0 {
		p.ValueSpan = value[i].From
	}
}

// addVariableComments adds the comments that cover the variables which the document uses.
func addVariableComments(r *repo.Repo, d *xmlconf.Document) {
	found := map[xmlconf.Comment]bool{}
	note := func(p *xmlconf.Property) {
		f := r.Opened(p.ValueSpan.Source)
		if f == nil || r.Engine.Charge(len(f.Comments)/16) != nil {
			return
		}
		for _, c := range f.Comments {
			if strings.HasPrefix(c.Text, "caplint:ignore-file") || c.Covers.Start <= p.ValueSpan.Start && p.ValueSpan.Start < c.Covers.End {
				found[c] = true
			}
		}
	}
	for i := range d.Properties {
		note(&d.Properties[i])
	}
	for e := range d.Root.All() {
		note(&e.Property)
	}
	d.Comments = append(d.Comments, slices.SortedFunc(maps.Keys(found), func(a, b xmlconf.Comment) int {
		return cmp.Or(strings.Compare(a.Span.Source.Path, b.Span.Source.Path), a.Span.Start-b.Span.Start)
	})...)
}
