package startup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// BlameTemplates folds the refusals that come of a file's placeholders into one, which names the cause.
// Hadoop reads a template as it stands, so the verdict is still its own.
// It also takes back the refusals that rest on what is unknown.
func BlameTemplates(set *conf.Set, log *refusal.Log) {
	withdrawDoubtful(set, log)
	for _, name := range set.Conf(conf.QueueScheduler).Files() {
		d := set.Files[name]
		if d == nil || len(d.Placeholders) == 0 {
			continue
		}
		templated := map[*xmlconf.Property]bool{}
		for i := range d.Properties {
			templated[&d.Properties[i]] = d.Properties[i].Templated
		}
		// A loop or a placeholder in a name may be what writes any of the queues.
		shapesQueues := name == conf.CapacityScheduler && (len(d.Placeholders) > countTemplatedValues(d))
		causedBy := func(s conf.Setting) bool {
			return templated[s.Property] || xmlconf.Placeholder("", s.Key) != "" ||
				shapesQueues && strings.HasPrefix(s.Key, conf.SchedulerPrefix+"root.")
		}
		var mostSevere *refusal.Refusal
		log.Refusals = slices.DeleteFunc(log.Refusals, func(r refusal.Refusal) bool {
			caused := r.Code != ruleid.UnrenderedTemplate && (causedBy(r.Setting) || slices.ContainsFunc(r.Related, causedBy))
			if caused && (mostSevere == nil || r.Effect < mostSevere.Effect) {
				mostSevere = &r
			}
			return caused
		})
		if mostSevere != nil {
			log.Refuse(templateRefusal(d, *mostSevere))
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

func templateRefusal(d *xmlconf.Document, first refusal.Refusal) refusal.Refusal {
	r := refusal.Refusal{
		Code: ruleid.UnrenderedTemplate, Effect: first.Effect,
		Hadoop: first.Hadoop, Remedy: xmlconf.TemplateRemedy, Span: d.Placeholders[0],
		Message: fmt.Sprintf("%s is a template, and Hadoop would read its placeholders as they stand", filepath.Base(d.Source.Path)),
		Setting: conf.Setting{Key: first.Setting.Key},
	}
	if p := first.Setting.Property; p != nil && p.Templated {
		r.Setting = first.Setting
		if slices.Contains(d.Placeholders, p.ValueSpan) {
			r.Span = p.ValueSpan
		}
	}
	return r
}
