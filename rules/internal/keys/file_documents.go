package keys

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"caplint/capacity"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/xmlconf"
)

func fileNames(m *capacity.Model) []string { return slices.Sorted(maps.Keys(m.Input.Files)) }

func checkBrokenUnreadFiles(p *lint.Pass) {
	for _, name := range fileNames(p.Model) {
		failure := p.Model.Input.Files[name].Failure()
		if failure == nil || slices.ContainsFunc(p.Model.Refusals, func(r capacity.Refusal) bool { return r.Span == failure.Span }) {
			continue
		}
		p.Report(lint.Finding{
			Message: fmt.Sprintf("%s; with this release and scheduler nothing reads %s, so it does no harm yet", failure.Message, name),
			Remedy:  failure.Remedy, Span: failure.Span, Subject: name,
		})
	}
}

// checkRelativeIncludes looks at the files that the ResourceManager reads from a stream, which has no directory.
func checkRelativeIncludes(p *lint.Pass) {
	for _, name := range [...]string{capacity.CoreSite, capacity.YarnSite, capacity.CapacityScheduler} {
		d := p.Model.Input.Files[name]
		if d == nil || !slices.Contains(p.Model.Conf(capacity.QueueScheduler).Files(), name) || d.Failure() != nil {
			continue
		}
		for _, at := range d.RelativeReferences {
			p.Report(lint.Finding{
				Message: fmt.Sprintf("the ResourceManager looks for this file in its working directory, not beside %s", name),
				Remedy:  "Name it by its absolute path.", Span: at, Subject: name + " " + at.Content(),
			})
		}
	}
}

func checkTemplates(p *lint.Pass) {
	for _, name := range fileNames(p.Model) {
		d := p.Model.Input.Files[name]
		if len(d.Placeholders) == 0 || slices.ContainsFunc(p.Model.Refusals, func(r capacity.Refusal) bool {
			return r.Code == ruleid.UnrenderedTemplate && slices.Contains(d.Placeholders, r.Span)
		}) {
			continue
		}
		more := ""
		if others := len(d.Placeholders) - 1; others > 0 {
			more = fmt.Sprintf(", and %d more", others)
		}
		p.Report(lint.Finding{
			Message: fmt.Sprintf("%s is a template: Hadoop would read this placeholder as it stands%s", filepath.Base(d.Source.Path), more),
			Remedy:  xmlconf.TemplateRemedy, Span: d.Placeholders[0], Subject: name,
		})
	}
}
