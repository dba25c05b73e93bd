package compare

import (
	"fmt"

	"caplint/capacity"
	"caplint/conformance/internal/question"
)

// Workload returns the question's jobs as caplint takes them.
func Workload(m *capacity.Model, q question.Question) capacity.Workload {
	w := capacity.Workload{Together: q.Together}
	for _, asked := range q.Jobs {
		job := capacity.Job{Queue: asked.Queue, User: asked.User, Label: asked.Label,
			AM: m.CustomRequest(resource(asked.AM)), Task: m.CustomRequest(resource(asked.Task))}
		job.AM.Kind, job.Task.Wanted = capacity.KindAM, &asked.Containers
		w.Jobs = append(w.Jobs, job)
	}
	return w
}

func (c *comparison) busy(m *capacity.Model, hadoop *question.BusyOutcome) {
	outcome, err := m.Simulate(Workload(m, c.question))
	switch {
	case err != nil:
		c.differ("busy.error", "answers", err.Error())
		return
	case outcome.Unknown != "":
		c.differ("busy.unknown", "answers", outcome.Unknown)
		return
	}
	held := make([]int, len(outcome.Jobs))
	for i, job := range outcome.Jobs {
		if job.AMStarts == capacity.Yes && job.Containers != nil {
			held[i] = 1 + *job.Containers
		}
	}
	equal(c, "busy.held", new(fmt.Sprint(hadoop.Held)), new(fmt.Sprint(held)))
	equal(c, "busy.settles", &hadoop.Settles, new(outcome.Settles == capacity.Yes))
}
