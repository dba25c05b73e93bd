package xmlconf

import (
	"slices"
	"sort"
	"strings"
)

// What a template's unknown values need.
const (
	// TemplateVariables is for a value that a tag writes, in whole or in part.
	TemplateVariables = "the template's variables"
	// TemplateConditions is for a literal value that is written only on some condition.
	TemplateConditions = "the template's conditions"
)

// A Template is the tags of a Jinja, ERB, Go or Terraform template, so that its literal text can be read without rendering it:
// parse what Mask returns, and give the result to MarkUnknown.
type Template struct {
	text string
	tags []tag
	// after holds the branch that follows each tag.
	after []*branch
	// doubtfulUpTo is the offset of the last tag that ends a block whose start we did not recognise.
	doubtfulUpTo int
	// terraform is set where $${ writes ${.
	terraform bool
}

// FindTemplate returns the tags of a text that is known to be a template, or whose blocks show it to be one. Otherwise it returns nil.
func FindTemplate(text string, known bool) *Template {
	t := &Template{text: text, tags: findTags(text, engineSyntaxes())}
	if len(t.tags) == 0 && (known || strings.Contains(text, "%{")) {
		t.tags, t.terraform = findTags(text, terraformSyntaxes()), true
	}
	t.after = make([]*branch, len(t.tags))
	if hasBlock := t.nest(); !known && !hasBlock {
		return nil
	}
	return t
}

// Mask returns the text with each byte of a tag that writes something replaced by filler, and of the other tags by a space.
func (t *Template) Mask(filler byte) string {
	masked := []byte(t.text)
	for _, tag := range t.tags {
		if tag.kind == output {
			fill(masked[tag.start:tag.end], filler)
		} else {
			fill(masked[tag.start:tag.end], ' ')
		}
	}
	return string(masked)
}

func fill(text []byte, with byte) {
	for i := range text {
		text[i] = with
	}
}

// MarkUnknown marks what depends on the tags in a document that was parsed from the masked text.
// If the text is embedded in the document's Source, place maps its offsets as for Embed; otherwise it is nil.
func (t *Template) MarkUnknown(d *Document, place func(offset int) int) {
	t.MarkWithin(d, place, 0, len(t.text))
}

// MarkWithin is MarkUnknown for a document that stands between two offsets of the text. What is written around it does not count.
func (t *Template) MarkWithin(d *Document, place func(int) int, from, to int) {
	if place != nil {
		t, from, to = t.placed(place), place(from), place(to)
	}
	d.Template, d.Editable, d.Placeholders = true, false, nil
	if len(t.tags) > MaxProperties {
		d.Problems = []Problem{*PastLimit(Span{Source: d.Source}, MaxProperties, "tags in one template")}
		return
	}
	explained := make([]bool, len(t.tags))
	var unsure []Span
	for _, c := range d.Comments {
		first, end := t.tagsIn(d, c.Span)
		for i := first; i < end; i++ {
			explained[i] = true
		}
	}
	named := d.Properties[:0]
	for _, p := range d.Properties {
		first, end := t.tagsIn(d, p.Span)
		for i := first; i < end; i++ {
			explained[i] = true
		}
		if first < end {
			unsure = append(unsure, p.Span)
		}
		if t.markProperty(d, &p) {
			named = append(named, p)
		}
	}
	d.Properties = named
	for i, tag := range t.tags {
		if tag.kind == output && !explained[i] && from <= tag.start && tag.end <= to {
			d.Needs = TemplateVariables
		}
	}
	t.markConditional(d, t.branchAt(from))
	d.Problems = slices.DeleteFunc(d.Problems, func(p Problem) bool {
		i := sort.Search(len(unsure), func(i int) bool { return unsure[i].End > p.Span.Start })
		return !p.Fatal && p.Span.Source == d.Source && i < len(unsure) && unsure[i].Start <= p.Span.Start
	})
	if len(t.tags) > 0 {
		d.Notes = append(d.Notes, "Templates are checked as far as their literal text goes: what their placeholders decide is unknown.")
	}
}

// placed returns the template with its tags at their offsets in an outer file.
func (t *Template) placed(place func(int) int) *Template {
	outer := *t
	outer.tags = make([]tag, len(t.tags))
	for i, inner := range t.tags {
		outer.tags[i] = tag{place(inner.start), place(inner.end), inner.kind}
	}
	if t.doubtfulUpTo > 0 {
		outer.doubtfulUpTo = place(t.doubtfulUpTo)
	}
	return &outer
}

// tagsIn returns the range of the tags that overlap a span of the document's own file.
func (t *Template) tagsIn(d *Document, s Span) (first, end int) {
	if s.Source != d.Source {
		return 0, 0
	}
	first = sort.Search(len(t.tags), func(i int) bool { return t.tags[i].end > s.Start })
	return first, max(first, sort.Search(len(t.tags), func(i int) bool { return t.tags[i].start >= s.End }))
}

// markProperty makes a value unknown if a tag bears on it. It reports false for a name that is unknown, and records that.
func (t *Template) markProperty(d *Document, p *Property) (named bool) {
	p.Templated = false
	if p.Span.Source != d.Source {
		return true
	}
	own := t.branchAt(p.Span.Start)
	if first, end := t.tagsIn(d, p.NameSpan); first < end || t.branchAt(p.NameSpan.Start) != own {
		d.addPattern(literalParts(p.NameSpan, t.tags[first:end]))
		return false
	}
	where := p.ValueSpan
	if !p.HasValue && where == p.NameSpan {
		where = p.Span // A tag may write the whole <value>.
	}
	switch first, end := t.tagsIn(d, where); {
	case first < end || t.branchAt(where.Start) != own:
		p.Value, p.HasValue, p.Needs = p.ValueSpan.Content(), true, TemplateVariables
	case t.terraform:
		p.Value = strings.ReplaceAll(p.Value, "$${", "${")
	}
	return true
}

// literalParts returns the text of a name before, between and after its tags. It returns nil if a block bears on the name.
func literalParts(name Span, tags []tag) []string {
	if len(tags) == 0 || slices.ContainsFunc(tags, func(t tag) bool { return t.kind != output }) {
		return nil
	}
	var parts []string
	at := name.Start
	for _, tag := range tags {
		parts, at = append(parts, name.Source.Text[at:max(tag.start, at)]), min(tag.end, name.End)
	}
	return append(parts, name.Source.Text[at:name.End])
}
