package rules

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/ruleid"
	"caplint/lint"
)

// jobQueueSettings returns the settings by which each kind of job names its queue, MapReduce's first.
func jobQueueSettings(m *capacity.Model) []capacity.Setting {
	if mrv1(m) {
		return []capacity.Setting{m.Conf(capacity.JobClient).Get("mapred.job.queue.name")}
	}
	return []capacity.Setting{
		m.Conf(capacity.JobClient).Get("mapreduce.job.queuename"),
		m.Conf(capacity.SparkClient).Get("spark.yarn.queue"),
		m.Conf(capacity.TezClient).Get("tez.queue.name"),
	}
}

func namesQueue(s capacity.Setting) bool { return s.IsSet() && s.Value != "default" }

// queuesCanBeJudged is false where a fault in the queues may be the reason that one is missing.
func queuesCanBeJudged(m *capacity.Model) bool {
	_, known := m.MappingLists()
	return len(m.Queues) > 0 && m.Starts != capacity.No && known
}

// checkJobQueues reports the configured queues that refuse jobs with the given code.
func checkJobQueues(code string) func(*lint.Pass) {
	return func(p *lint.Pass) {
		m := p.Model
		if !queuesCanBeJudged(m) {
			return
		}
		lists, _ := m.MappingLists()
		if len(lists) > 0 && m.Conf(capacity.QueueScheduler).Get(capacity.MappingOverrideKey).Bool(false) {
			return
		}
		for _, s := range jobQueueSettings(m) {
			if !namesQueue(s) || !s.Known() {
				continue
			}
			if placed, _ := m.Place(capacity.Submission{Queue: s.Value}); placed.Refusal != nil && placed.Refusal.Code == code {
				refusal := *placed.Refusal
				refusal.Setting, refusal.Related = s, []capacity.Setting{refusal.Setting}
				p.ReportRefusal(refusal)
			}
		}
	}
}

func checkDefaultQueue(p *lint.Pass) {
	m := p.Model
	if !queuesCanBeJudged(m) {
		return
	}
	settings := jobQueueSettings(m)
	if slices.ContainsFunc(settings, namesQueue) {
		return
	}
	placed, _ := m.Place(capacity.Submission{})
	if placed.Refusal == nil {
		return
	}
	reason := strings.Replace(placed.Refusal.Message, "the job goes to", "they go to", 1)
	f := lint.Finding{Setting: placed.Refusal.Setting, Related: settings[:1], Hadoop: placed.Refusal.Hadoop, Effect: capacity.StopsJob,
		Message: "jobs that name no queue are refused: " + reason,
		Remedy:  fmt.Sprintf("Have a running leaf queue called default, or set %s to another queue.", settings[0].Key)}
	if placed.Refusal.Code == ruleid.JobQueueStopped && placed.Queue.Setting("state").IsSet() {
		f.Severity = lint.Info // That is the usual way to make every job name its queue.
	}
	lists, _ := m.MappingLists()
	for _, list := range lists {
		if list.Class != "" || slices.ContainsFunc(list.Mappings, func(mapping capacity.Mapping) bool { return mapping.All }) {
			return
		}
		f.Severity = lint.Info // Whoever wrote mappings may want to turn everyone else away.
		f.Message = "jobs that name no queue and match no mapping are refused: " + reason
	}
	p.Report(f)
}
