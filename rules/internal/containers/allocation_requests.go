package containers

import (
	"slices"

	"caplint/capacity"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// checkRefusedRequests reports the configured requests that the ResourceManager refuses with the given code.
func checkRefusedRequests(code string) func(*lint.Pass) {
	return func(p *lint.Pass) {
		for _, f := range RefusedRequests(p.Model, code) {
			// An empty maximum has a rule of its own.
			if !slices.ContainsFunc(lint.Shared(p, check.EmptyMaximums), func(e check.EmptyMaximum) bool { return e.Causes(f) }) {
				p.Report(f)
			}
		}
	}
}

// RefusedRequests returns the findings on the configured requests that are refused with the given code.
func RefusedRequests(m *capacity.Model, code string) []lint.Finding {
	var findings []lint.Finding
	for _, request := range m.Requests() {
		refusal := refusalInJobQueue(m, request)
		if refusal == nil || refusal.Code != code || request.Refusal != nil {
			continue
		}
		f := lint.FromRefusal(*refusal)
		f.Subject = request.Kind
		if check.IsMapReduceKind(request.Kind) && !check.SubmitsMapReduceToYARN(m) {
			// These files may serve other engines alone, or jobs may name the framework themselves.
			f.Severity = lint.Warning
			if !request.Memory.IsSet() && !request.VCores.IsSet() && !request.Opts.IsSet() && len(request.Other) == 0 {
				f.Severity = lint.Info
			}
		}
		// One low maximum refuses every kind of request that is left at its default.
		i := slices.IndexFunc(findings, func(o lint.Finding) bool { return o.Setting.Key == f.Setting.Key })
		if i >= 0 {
			if request.IsAM() {
				findings[i], f = f, findings[i]
			}
			findings[i].Severity = max(findings[i].Severity, f.Severity)
			findings[i].Related = append(findings[i].Related, f.Related...)
			continue
		}
		findings = append(findings, f)
	}
	return findings
}

// refusalInJobQueue returns why the request is refused, in the job's queue if no placement rule can move it.
func refusalInJobQueue(m *capacity.Model, request capacity.Request) *capacity.Refusal {
	queue := request.Queue.Text("default")
	for _, key := range []string{"queue-mappings", "queue-mappings.app-name", "mapping-rule-format"} {
		if m.Conf(capacity.QueueScheduler).Get(capacity.SchedulerPrefix + key).IsSet() {
			queue = ""
		}
	}
	packings, err := m.Pack(request, queue)
	if err != nil {
		packings, _ = m.Pack(request, "") // Only a queue's name can make it fail.
	}
	if len(packings) == 0 {
		return nil
	}
	return packings[0].Refusal
}
