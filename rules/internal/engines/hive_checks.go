package engines

import (
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
	"caplint/rules/internal/containers"
)

const hiveSizeKey = "hive.tez.container.size"

// checkHiveContainerSize gives a warning for a refusal, since Hive 4 mends it.
func checkHiveContainerSize(p *lint.Pass) {
	r := containers.HiveTask(p)
	if r != nil && r.Refusal != nil && r.Refusal.Code == ruleid.HiveContainerUnsized && !p.Flagged(r.Memory.Key) {
		f := lint.FromRefusal(*r.Refusal)
		f.Severity = lint.Warning
		p.Report(f)
	}
}

func checkHiveOptions(p *lint.Pass) {
	r, query := containers.HiveTask(p), p.Model.Conf(capacity.HiveQuery)
	opts := query.Get("hive.tez.java.opts")
	if r != nil && r.Size != nil && r.Memory.Key != hiveSizeKey && opts.Text("") != "" {
		p.Report(lint.Finding{
			Setting: opts, Related: []capacity.Setting{query.Get(hiveSizeKey)},
			Message: fmt.Sprintf("Hive ignores %s while %s is not above 0, and takes a map task's options", opts.Key, hiveSizeKey),
			Remedy:  fmt.Sprintf("Set %s to %d, the size that tasks have now, or to what that heap needs.", hiveSizeKey, r.Size.MemoryMB),
			Changes: check.SettingTo(query.Get(hiveSizeKey), capacity.HiveSite, fmt.Sprint(r.Size.MemoryMB)),
		})
	}
}

// checkHiveThresholds holds what a task may load into memory against its heap.
func checkHiveThresholds(p *lint.Pass) {
	r, query := containers.HiveTask(p), p.Model.Conf(capacity.HiveQuery)
	if r == nil || r.HeapMB == nil || p.Flagged(r.Opts.Key) || p.Flagged(r.Memory.Key) {
		return
	}
	report := func(s capacity.Setting, unit int64, share float64, what string) {
		n, err := s.Long(0)
		if err != nil || !s.IsSet() || float64(n)/float64(unit) <= share*float64(*r.HeapMB) || p.Flagged(s.Key) {
			return
		}
		third := fmt.Sprint(max(*r.HeapMB/3, 1) * unit)
		p.Report(lint.Finding{
			Setting: s, Related: []capacity.Setting{r.Memory, r.Opts}, Changes: check.SettingTo(s, capacity.HiveSite, third),
			Message: fmt.Sprintf("%s lets a task hold %d MB of %s, more than %.0f%% of its heap of %d MB",
				s.Key, n/unit, what, 100*share, *r.HeapMB),
			Remedy: fmt.Sprintf("Set it to %s, a third of the heap, or raise %s.", third, hiveSizeKey),
		})
	}
	if query.Get("hive.auto.convert.join").Bool(true) && query.Get("hive.auto.convert.join.noconditionaltask").Bool(true) {
		// DagUtils.adjustMemoryReserveFraction keeps no more of the heap than this from Tez's buffers.
		share, _ := query.Get("hive.tez.task.scale.memory.reserve.fraction.max").Double(0.5)
		report(query.Get("hive.auto.convert.join.noconditionaltask.size"), 1<<20, share, "a join's small tables")
	}
	report(query.Get("tez.runtime.unordered.output.buffer.size-mb"), 1, 1, "output")
}

// checkHiveSessions follows TezSessionPoolManager.setupPool, in which HiveServer2 submits its sessions and waits for each to run.
func checkHiveSessions(p *lint.Pass) {
	m := p.Model
	session := m.Conf(capacity.HiveSession)
	for _, key := range []string{"hive.server2.tez.default.queues", "hive.server2.tez.interactive.queue"} {
		list := session.Get(key)
		if !list.IsSet() || !list.Known() || len(m.Queues) == 0 || p.Flagged(key) {
			continue
		}
		for _, name := range slices.Compact(list.TrimmedStrings()) {
			switch placed, _ := m.Place(capacity.Submission{Queue: name}); {
			case name == "":
			case placed.Refusal != nil:
				p.Report(sessionQueueFinding(m, list, name, *placed.Refusal))
			case placed.Queue != nil && key == "hive.server2.tez.default.queues":
				checkSessionsFit(p, list, placed.Queue)
			}
		}
	}
}

func opensSessions(m *capacity.Model) bool {
	return m.Conf(capacity.HiveSession).Get("hive.server2.tez.initialize.default.sessions").Bool(false)
}

func sessionQueueFinding(m *capacity.Model, list capacity.Setting, name string, why capacity.Refusal) lint.Finding {
	f := lint.Finding{
		Setting: list, Related: []capacity.Setting{why.Setting}, Subject: name, Hadoop: why.Hadoop, Remedy: why.Remedy,
		Effect:  capacity.StopsJob,
		Message: fmt.Sprintf("HiveServer2 cannot open a session in %s: %s", check.Visible(name), why.Message),
	}
	switch lists, known := m.MappingLists(); {
	case opensSessions(m) && known && len(lists) == 0:
		f.Severity = lint.Error
	case !opensSessions(m) && name == "default":
		f.Severity = lint.Info // Management tools write that for every cluster.
	}
	return f
}

func checkSessionsFit(p *lint.Pass, list capacity.Setting, q *capacity.Queue) {
	m := p.Model
	count := m.Conf(capacity.HiveSession).Get("hive.server2.tez.sessions.per.default.queue")
	sessions, err := count.Int(1)
	job, jobErr := m.ConfiguredJob(capacity.Hive)
	if err != nil || jobErr != nil || sessions < 2 || m.Container(job.AM) == nil {
		return
	}
	job.Queue = q.Path
	fit, err := m.Predict(job, capacity.CountOneUser)
	if err != nil || fit.OneUser == nil || *fit.OneUser >= sessions || *fit.OneUser == 0 {
		return
	}
	f := lint.Finding{
		Setting: count, Related: []capacity.Setting{list, job.AM.Memory}, Subject: q.Path,
		Message: fmt.Sprintf("HiveServer2 keeps %d sessions in %s, where one user runs only %d ApplicationMasters of %d MB (%s)",
			sessions, q.Path, *fit.OneUser, fit.AM.MemoryMB, fit.OneUserLimitedBy),
		Remedy: fmt.Sprintf("Set %s to %d, or lift that limit: see caplint fit --engine hive --queue %s.",
			count.Key, *fit.OneUser, q.Path),
		Changes: check.SettingTo(count, capacity.HiveSite, fmt.Sprint(*fit.OneUser)),
	}
	for _, limit := range fit.ApplicationLimits {
		if limit.Binds && limit.Setting.Key != "" {
			f.Related = append(f.Related, limit.Setting)
		}
	}
	p.Report(f)
}
