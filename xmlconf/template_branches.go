package xmlconf

import (
	"cmp"
	"sort"
)

// A block is a condition or a loop of a template.
type block struct {
	// within is the branch in which the block stands. A nil branch is text that is always written.
	within   *branch
	branches int
	// complete is set if the last branch has no condition, so that one of them is always taken.
	complete bool
}

// A branch is the text of a block between two of its tags.
type branch struct{ of *block }

// nest finds the branch that follows each tag. It reports whether some block is both opened and closed.
func (t *Template) nest() (hasBlock bool) {
	var current *branch
	for i, tag := range t.tags {
		switch {
		case tag.kind == output || tag.kind == silent:
		case tag.kind == opens:
			current = &branch{of: &block{within: current, branches: 1}}
		case current == nil:
			// We missed the start of this block, and so of its branch.
			t.doubtfulUpTo = tag.start
			if tag.kind != closes {
				current = &branch{of: &block{branches: 2}}
			}
		case tag.kind == closes:
			current, hasBlock = current.of.within, true
		default:
			current.of.branches++
			current.of.complete = tag.kind == lastBranch
			current = &branch{of: current.of}
		}
		t.after[i] = current
	}
	return hasBlock
}

// branchAt returns the branch of the text at an offset. A tag counts as part of the text before it.
func (t *Template) branchAt(offset int) *branch {
	i := sort.Search(len(t.tags), func(i int) bool { return t.tags[i].end > offset })
	if i == 0 {
		return nil
	}
	return t.after[i-1]
}

// markConditional marks the properties that are written only on some condition. It leaves alone
// a key that has one value whichever branches are taken within base.
func (t *Template) markConditional(d *Document, base *branch) {
	byName := map[string][]*Property{}
	for i := range d.Properties {
		if p := &d.Properties[i]; p.Span.Source == d.Source {
			byName[p.Name] = append(byName[p.Name], p)
		}
	}
	for _, properties := range byName {
		if t.alwaysWrites(properties, base) {
			continue
		}
		for _, p := range properties {
			if t.branchAt(p.Span.Start) != base || p.Span.Start < t.doubtfulUpTo {
				p.Conditional, p.Needs = true, cmp.Or(p.Needs, TemplateConditions)
			}
		}
	}
}

// alwaysWrites reports whether the properties have one value, and every way through base meets one of them.
func (t *Template) alwaysWrites(properties []*Property, base *branch) bool {
	written, branchesWritten := map[*branch]bool{}, map[*block]int{}
	for _, p := range properties {
		if p.Value != properties[0].Value || p.Span.Start < t.doubtfulUpTo {
			return false
		}
		for b := t.branchAt(p.Span.Start); !written[b]; b = b.of.within {
			written[b] = true
			if b == nil {
				break
			}
			branchesWritten[b.of]++
			if !b.of.complete || branchesWritten[b.of] < b.of.branches {
				break
			}
		}
	}
	return written[base]
}
