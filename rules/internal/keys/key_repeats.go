package keys

import (
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/lint"
)

// An overriddenProperty is one to which a property in force gives a different value.
type overriddenProperty struct {
	rawProperty
	inForce capacity.Setting
}

func (s *propertySet) addIfOverridden(prop rawProperty, now capacity.Setting) {
	if prop.file == "" || now.Property == nil || now.Property == prop.Property || isSameValue(now.Property.Value, prop.Value) {
		return
	}
	// The branches of a template's condition are not both written.
	if prop.Conditional || now.Property.Conditional {
		return
	}
	// In two files, a template may well give both the same value.
	if (prop.Needs != "" || now.Property.Needs != "") && s.fileOf(now) != prop.file {
		return
	}
	// A node's own file is there to differ from the site files.
	if prop.file != capacity.NodeResources && s.fileOf(now) == capacity.NodeResources {
		return
	}
	s.overridden = append(s.overridden, overriddenProperty{rawProperty: prop, inForce: now})
}

func (s *propertySet) fileOf(setting capacity.Setting) string {
	for _, file := range hadoopFiles {
		if d := s.model.Input.Files[file]; d != nil && d.Source == setting.Property.Span.Source {
			return file
		}
	}
	return ""
}

// isHeldByFinal reports whether the property in force came first, and wins only because it is final.
func (s *propertySet) isHeldByFinal(o overriddenProperty) bool {
	if !o.inForce.Property.Final {
		return false
	}
	if o.inForce.Property.Span.Source == o.Span.Source {
		return o.inForce.Property.Span.Start < o.Span.Start
	}
	// Every process starts with core-site.xml, though a ResourceManager also loads it again.
	order, file := s.confOf(o.rawProperty).Files(), s.fileOf(o.inForce)
	return file == capacity.CoreSite || slices.Index(order, file) < slices.Index(order, o.file)
}

// overriddenFinding offers to remove the property, unless some other process takes its value.
func (s *propertySet) overriddenFinding(o overriddenProperty) lint.Finding {
	f := lint.Finding{Setting: o.setting(), Related: []capacity.Setting{o.inForce}, Changes: o.removal(), Subject: o.file}
	if o.TemplateSpan.Source != nil {
		f.Span = o.NameSpan // The mistake is the template's, not that of a variable in the value.
	}
	severalReaders := o.key == nil || len(o.key.Readers) > 1 && !o.key.ReadBy(release.Scheduler)
	for _, process := range [...]capacity.Process{capacity.ResourceManager, capacity.NodeManager, capacity.JobClient} {
		if severalReaders && s.model.Conf(process).Get(o.Name).Property == o.Property {
			f.Changes = nil
		}
	}
	return f
}

func checkFinalKeys(p *lint.Pass) {
	s := propertiesOf(p)
	for _, o := range s.overridden {
		if s.isHeldByFinal(o) {
			f := s.overriddenFinding(o)
			f.Message = fmt.Sprintf("%s stays %s, because it is final at %s",
				o.Name, shown(o.Name, o.inForce.Property.Value), o.inForce.Where())
			f.Remedy = "Remove this property, or the <final> element there."
			p.Report(f)
		}
	}
}

func checkRepeatedKeys(p *lint.Pass) {
	s := propertiesOf(p)
	for _, o := range s.overridden {
		if s.isHeldByFinal(o) || o.key != nil && s.expectedFile(o.rawProperty) != "" && p.Flagged(o.Name) {
			continue
		}
		f, again := s.overriddenFinding(o), "again"
		if o.inForce.Property.Name != o.Name {
			again = "again as " + o.inForce.Property.Name
		}
		f.Message = fmt.Sprintf("%s is set %s at %s, and %s there wins over %s here",
			o.Name, again, o.inForce.Where(), shown(o.Name, o.inForce.Property.Value), shown(o.Name, o.Value))
		f.Remedy = "Keep one of the two."
		p.Report(f)
	}
}
