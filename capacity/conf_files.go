package capacity

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// checkFiles records a refusal for each file that a process would fail to load, with that process's effect.
func (m *Model) checkFiles() {
	m.Loads = true
	master := ResourceManager
	if m.readsSchedulerFile() {
		master = QueueScheduler
	}
	for _, reader := range []struct {
		process Process
		effect  Effect
	}{{master, StopsStart}, {NodeManager, StopsNode}, {TezClient, StopsJob}, {SparkClient, StopsJob}} {
		for _, name := range m.Conf(reader.process).files {
			if failure := m.Input.Files[name].Failure(); failure != nil {
				m.refuseFile(failure, reader.effect)
				m.Loads = m.Loads && reader.effect != StopsStart
			}
		}
	}
	if failure := m.Input.Files[MappingRulesJSON].Failure(); failure != nil && master == QueueScheduler {
		m.refuseFile(failure, StopsStart)
		m.Loads = false
	}
	if m.Loads && master == QueueScheduler && m.Input.Files[CapacityScheduler] == nil {
		m.noteOnce("There is no capacity-scheduler.xml, so the one that Hadoop ships is used: one queue, default, with the whole cluster.")
	}
	for _, name := range slices.Sorted(maps.Keys(m.Input.Files)) {
		if d := m.Input.Files[name]; d != nil {
			for _, note := range d.Notes {
				m.noteOnce(note)
			}
		}
	}
}

// readsSchedulerFile reports whether the scheduler is, or may extend, the capacity scheduler.
func (m *Model) readsSchedulerFile() bool {
	c := m.Conf(ResourceManager)
	if m.release.Has(release.MRv1) {
		return strings.Contains(c.Get("mapred.jobtracker.taskScheduler").Value, "CapacityTaskScheduler")
	}
	class := c.Get("yarn.resourcemanager.scheduler.class").Text("")
	if class == "" {
		return !m.release.Has(release.EarlyYARN)
	}
	return !strings.HasSuffix(class, ".FairScheduler") && !strings.HasSuffix(class, ".FifoScheduler")
}

// refuseFile records a fatal problem once, however many processes read the file.
func (m *Model) refuseFile(p *xmlconf.Problem, effect Effect) {
	if p.Ours {
		effect = StopsReading
	}
	at := p.Span.Position()
	if !slices.ContainsFunc(m.Refusals, func(r Refusal) bool { return r.Code == p.Code && r.Span.Position() == at }) {
		m.refuse(Refusal{
			Code: p.Code, Effect: effect, Message: p.Message, Hadoop: p.Hadoop, Remedy: p.Remedy, Span: p.Span, Setting: Setting{Key: p.Key},
		})
	}
}

// blameTemplates folds the refusals that come of a file's placeholders into one, which names the cause.
// Hadoop reads a template as it stands, so the verdict is still its own.
func (m *Model) blameTemplates() {
	for _, name := range m.Conf(QueueScheduler).files {
		d := m.Input.Files[name]
		if d == nil || len(d.Placeholders) == 0 {
			continue
		}
		templated := map[*xmlconf.Property]bool{}
		for i := range d.Properties {
			templated[&d.Properties[i]] = d.Properties[i].Templated
		}
		// A loop or a placeholder in a name may be what writes any of the queues.
		shapesQueues := name == CapacityScheduler && (len(d.Placeholders) > countTemplatedValues(d))
		causedBy := func(s Setting) bool {
			return templated[s.Property] || xmlconf.Placeholder("", s.Key) != "" || shapesQueues && strings.HasPrefix(s.Key, SchedulerPrefix+"root.")
		}
		var gravest *Refusal
		m.Refusals = slices.DeleteFunc(m.Refusals, func(r Refusal) bool {
			caused := r.Code != ruleid.UnrenderedTemplate && (causedBy(r.Setting) || slices.ContainsFunc(r.Related, causedBy))
			if caused && (gravest == nil || r.Effect < gravest.Effect) {
				gravest = &r
			}
			return caused
		})
		if gravest != nil {
			m.refuse(templateRefusal(d, *gravest))
		}
	}
}

// countTemplatedValues counts the placeholders that stand in one value, and so leave the list of queues alone.
func countTemplatedValues(d *xmlconf.Document) (count int) {
	for i := range d.Properties {
		if p := &d.Properties[i]; p.Templated && xmlconf.Placeholder("", p.Name) == "" && !strings.HasSuffix(p.Name, ".queues") {
			count++
		}
	}
	return count
}

func templateRefusal(d *xmlconf.Document, first Refusal) Refusal {
	r := Refusal{
		Code: ruleid.UnrenderedTemplate, Effect: first.Effect, Hadoop: first.Hadoop, Remedy: xmlconf.TemplateRemedy, Span: d.Placeholders[0],
		Message: fmt.Sprintf("%s is a template, and Hadoop would read its placeholders as they stand", filepath.Base(d.Source.Path)),
		Setting: Setting{Key: first.Setting.Key},
	}
	if p := first.Setting.Property; p != nil && p.Templated {
		r.Setting = first.Setting
		if slices.Contains(d.Placeholders, p.ValueSpan) {
			r.Span = p.ValueSpan
		}
	}
	return r
}
