// Package edit turns changes to settings into new file contents, in which only the bytes concerned differ.
package edit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"sync"

	"caplint/capacity"
	"caplint/xmlconf"
)

var errNotEditable = errors.New("only the XML files of a config directory are edited")

// A Planner plans changes to the files of one configuration directory.
type Planner struct {
	dir   string
	files capacity.Files
	// siteFiles maps each editable source to the site file that it is, or that includes it.
	siteFiles func() map[*xmlconf.Source]string
}

// NewPlanner returns a Planner for the files, which were read from dir. New files go there too.
func NewPlanner(dir string, files capacity.Files) *Planner {
	return &Planner{dir: dir, files: files, siteFiles: sync.OnceValue(func() map[*xmlconf.Source]string { return editableSources(files) })}
}

// CanEdit reports whether any of the files is plain XML.
func CanEdit(files capacity.Files) bool { return len(editableSources(files)) > 0 }

func editableSources(files capacity.Files) map[*xmlconf.Source]string {
	siteFiles := map[*xmlconf.Source]string{}
	for name, d := range files {
		if d.Editable {
			siteFiles[d.Source] = name
			for i := range d.Properties {
				siteFiles[d.Properties[i].Span.Source] = name
			}
		}
	}
	// The blocks of an included template show in no document.
	maps.DeleteFunc(siteFiles, func(source *xmlconf.Source, name string) bool {
		return source != files[name].Source && xmlconf.FindTemplate(source.Text, false) != nil
	})
	return siteFiles
}

// A Plan is some changes as edits to files.
type Plan struct {
	// Keys are the keys that the plan sets, renames or removes. Plans that share one cannot be applied together.
	Keys []string

	edits     []xmlconf.Edit
	additions []addition
}

// An addition is a new property for the file at path, whose document is nil if it does not exist yet.
type addition struct {
	path     string
	document *xmlconf.Document
	pair     xmlconf.Pair
}

// IsEmpty reports whether the plan leaves every file as it is.
func (p Plan) IsEmpty() bool { return len(p.edits) == 0 && len(p.additions) == 0 }

func (p *Plan) addEdit(e xmlconf.Edit, err error) error {
	if err == nil {
		p.edits = append(p.edits, e)
	}
	return err
}

// Plan plans all of the changes, or says why one of them cannot be made.
func (p *Planner) Plan(changes []capacity.Change) (Plan, error) {
	if len(p.siteFiles()) == 0 {
		return Plan{}, errNotEditable
	}
	var plan Plan
	for _, c := range changes {
		if err := p.planChange(&plan, c); err != nil {
			return Plan{}, fmt.Errorf("%s: %w", cmp.Or(c.Setting.Key, c.Key), err)
		}
	}
	return plan, nil
}

func (p *Planner) planChange(plan *Plan, c capacity.Change) error {
	old, key := c.Setting.Property, cmp.Or(c.Key, c.Setting.Key)
	plan.Keys = append(plan.Keys, c.Setting.Key, key)
	if old == nil {
		if c.Remove {
			return nil
		}
		return p.add(plan, cmp.Or(c.File, capacity.UsualFile(key)), xmlconf.Pair{Name: key, Value: cmp.Or(c.Value, c.Setting.Value)})
	}
	plan.Keys = append(plan.Keys, old.Name)
	file, editable := p.siteFiles()[old.Span.Source]
	switch {
	case !editable:
		return errNotEditable
	case old.Templated:
		return errors.New("a template writes it, and a template's expressions are not edited")
	case c.Remove:
		return plan.addEdit(old.Remove())
	case c.File != "" && c.File != file:
		return p.move(plan, c)
	}
	if c.Key != "" && c.Key != old.Name {
		if err := plan.addEdit(old.Rename(c.Key)); err != nil {
			return err
		}
	}
	if c.Value != "" && c.Value != old.Value {
		return plan.addEdit(old.SetValue(c.Value))
	}
	return nil
}

// move writes the property anew in the other file.
func (p *Planner) move(plan *Plan, c capacity.Change) error {
	old := c.Setting.Property
	text := old.Span.Content()
	if old.Final || strings.Contains(text, "<description") || strings.Contains(text, "<!--") {
		return errors.New("moving it would lose its final flag, its description or a comment")
	}
	if err := plan.addEdit(old.Remove()); err != nil {
		return err
	}
	return p.add(plan, c.File, xmlconf.Pair{Name: cmp.Or(c.Key, old.Name), Value: cmp.Or(c.Value, old.Value)})
}

func (p *Planner) add(plan *Plan, file string, pair xmlconf.Pair) error {
	d := p.files[file]
	switch {
	case d == nil && file == capacity.CapacityScheduler:
		return errors.New("a new capacity-scheduler.xml would replace the one that Hadoop ships, and its queue with it")
	case d == nil && filepath.Ext(file) != ".xml", d != nil && !d.Editable:
		return errNotEditable
	}
	plan.additions = append(plan.additions, addition{filepath.Join(p.dir, file), d, pair})
	return nil
}
