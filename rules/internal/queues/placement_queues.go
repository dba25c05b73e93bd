package queues

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// jobQueueSettings returns the settings by which each kind of job names its queue, MapReduce's first.
func jobQueueSettings(m *capacity.Model) []capacity.Setting {
	if check.MRv1(m) {
		return []capacity.Setting{m.Conf(capacity.JobClient).Get("mapred.job.queue.name")}
	}
	const mapReduceKey, tezKey = "mapreduce.job.queuename", "tez.queue.name"
	settings := []capacity.Setting{
		m.Conf(capacity.JobClient).Get(mapReduceKey), m.SparkSetting("spark.yarn.queue"), m.Conf(capacity.TezClient).Get(tezKey),
	}
	for _, key := range [...]string{tezKey, mapReduceKey} {
		s, hive := m.Conf(capacity.HiveSession).Get(key), m.Input.Files[capacity.HiveSite]
		if hive != nil && s.Property != nil && s.Property.Span.Source == hive.Source {
			settings = append(settings, s)
		}
	}
	return settings
}

func namesQueue(s capacity.Setting) bool { return s.IsSet() && s.Value != "default" }

// hasUnknownQueues reports whether it is unknown of some queue whether it has children, or which.
func hasUnknownQueues(m *capacity.Model) bool {
	return slices.ContainsFunc(m.Queues, func(q *capacity.Queue) bool {
		return !q.Leaf && len(q.Children) == 0 && q.AutoCreation == capacity.NoAutoCreation
	})
}

// checkJobQueues reports the configured queues that refuse jobs with the given code.
func checkJobQueues(code string) func(*lint.Pass) {
	return func(p *lint.Pass) {
		m := p.Model
		lists, known := m.MappingLists()
		override := m.Conf(capacity.QueueScheduler).Get(capacity.MappingOverrideKey)
		mayOverride := override.Bool(false) || !override.Known()
		// Mappings that Hadoop refuses may be meant to move the job, or to create its queue.
		if len(m.Queues) == 0 || (len(lists) > 0 || !known) && mayOverride || !known && hasAutoCreation(m) {
			return
		}
		for _, s := range jobQueueSettings(m) {
			if !namesQueue(s) || !s.Known() {
				continue
			}
			if placed, _ := m.Place(capacity.Submission{Queue: s.Value}); placed.Refusal != nil && placed.Refusal.Code == code {
				refusal := *placed.Refusal
				refusal.Setting, refusal.Related = s, []capacity.Setting{refusal.Setting}
				f := lint.FromRefusal(refusal)
				// A client's files come without the cluster's queues.
				if check.CapacityScheduler2(m) && m.Input.Files[capacity.CapacityScheduler] == nil && !f.Related[0].IsSet() {
					f.Severity, f.Message = lint.Info, f.Message+", unless the cluster has a capacity-scheduler.xml that is not here"
				}
				p.Report(f)
			}
		}
	}
}

func checkDefaultQueue(p *lint.Pass) {
	m := p.Model
	lists, known := m.MappingLists()
	if len(m.Queues) == 0 || !known {
		return
	}
	settings := jobQueueSettings(m)
	if slices.ContainsFunc(settings, func(s capacity.Setting) bool { return namesQueue(s) || !s.Known() }) {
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
	// To stop the queue, or to have none, is the usual way to make every job name its own.
	stopped := placed.Refusal.Code == ruleid.JobQueueStopped && placed.Queue.Setting("state").IsSet()
	if stopped || !check.MRv1(m) && !check.SubmitsMapReduceToYARN(m) {
		f.Severity = lint.Info
	}
	for _, list := range lists {
		if list.Class != "" || slices.ContainsFunc(list.Mappings, func(mapping capacity.Mapping) bool { return mapping.All }) {
			return
		}
		f.Severity = lint.Info // Whoever wrote mappings may want to turn everyone else away.
		f.Message = "jobs that name no queue and match no mapping are refused: " + reason
	}
	p.Report(f)
}
