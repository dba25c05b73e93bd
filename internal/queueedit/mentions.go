package queueedit

import (
	"slices"
	"strings"

	"caplint/capacity"
)

// A Mention is a setting that names a queue which is removed.
type Mention struct {
	Setting capacity.Setting
	Queue   string
}

// mentions looks in the settings that send jobs to a queue.
func (p *planner) mentions() []Mention {
	var found []Mention
	for _, key := range []string{
		capacity.SchedulerPrefix + "queue-mappings", capacity.SchedulerPrefix + "mapping-rule-json",
		capacity.SchedulerPrefix + "workflow-priority-mappings",
		"mapreduce.job.queuename", "spark.yarn.queue", "tez.queue.name", "hive.server2.tez.default.queues",
	} {
		for _, process := range capacity.Processes() {
			s := p.model.Conf(process).Get(key)
			path := p.removedIn(s)
			if s.IsSet() && path != "" && !slices.ContainsFunc(found, func(m Mention) bool { return m.Setting.Property == s.Property }) {
				found = append(found, Mention{s, path})
			}
		}
	}
	return found
}

// removedIn returns the first queue that the value names and that is no longer there.
func (p *planner) removedIn(s capacity.Setting) string {
	for item := range strings.FieldsFuncSeq(s.Value, func(r rune) bool { return strings.ContainsRune(",\" \t\n", r) }) {
		// u:USER:QUEUE and WORKFLOW:QUEUE:PRIORITY
		if fields := strings.Split(item, ":"); len(fields) == 3 && strings.HasSuffix(s.Key, "queue-mappings") {
			item = fields[2]
		} else if len(fields) == 3 {
			item = fields[1]
		}
		name, _, _ := strings.Cut(item, ".%")
		was, _ := p.match(name)
		if was == nil {
			continue
		}
		if now, _ := p.model.FindQueue(was.Path); now == nil {
			return was.Path
		}
	}
	return ""
}
