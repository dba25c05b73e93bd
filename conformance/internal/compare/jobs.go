package compare

import (
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/conformance/internal/question"
)

func (c *comparison) packings(m *capacity.Model, packings []question.Packing) {
	for i, hadoop := range packings {
		asked := c.question.Requests[i]
		c.subject = asked.Kind
		request := request(m, asked)
		c.size("pack.requested", hadoop.Requested, request.Size)
		if m.Scheduler == capacity.SchedulerFair {
			request.Kind = capacity.KindCustom // The harness asks for tasks of that size, and 2.7 and 2.8 round an AM in another way.
		}
		ours, err := m.Pack(request, "")
		if err != nil || len(ours) != len(c.question.Nodes) {
			c.differ("pack.error", "answers", fmt.Sprint(len(ours), " packings, ", err))
			continue
		}
		accepted := hadoop.Accepted != nil && *hadoop.Accepted
		if !c.verdict("pack", accepted, hadoop.Failure, ours[0].Accepted, ours[0].Refusal) || !accepted {
			continue
		}
		c.size("pack.container", hadoop.Container, ours[0].Container)
		for group, count := range hadoop.PerNode {
			c.subject = fmt.Sprint(asked.Kind, " on node group ", group+1)
			equal(c, "pack.per_node", &count, ours[group].PerNode)
		}
	}
}

func request(m *capacity.Model, asked question.Request) capacity.Request {
	if asked.Size != nil {
		return m.CustomRequest(resource(*asked.Size))
	}
	configured := m.Requests()
	return configured[slices.IndexFunc(configured, func(r capacity.Request) bool { return r.Kind == asked.Kind })]
}

func (c *comparison) fit(m *capacity.Model, hadoop *question.JobFit) {
	asked := c.question.Job
	job := capacity.Job{
		Queue: asked.Queue, Label: asked.Label, User: question.JobUser, AM: m.CustomRequest(resource(asked.AM)),
		Task: m.CustomRequest(resource(asked.Task)), Running: map[string]int{},
	}
	job.AM.Kind = capacity.KindAM
	for _, running := range asked.Running {
		job.Running[running.Queue] = running.Count
	}
	c.subject = asked.Queue
	fit, err := m.Fit(job)
	if err != nil {
		c.differ("fit.error", "answers", err.Error())
		return
	}
	// An AM that never starts asks for no task, so Hadoop has no occasion to refuse one.
	stuck := hadoop.AMStarts != nil && !*hadoop.AMStarts
	untried := stuck && fit.AMStarts == capacity.No
	if !untried && !c.verdict("fit", hadoop.Accepted, hadoop.Failure, fit.Accepted, fit.Refusal) {
		return
	}
	if hadoop.Accepted && !c.verdict("fit.am_starts", !stuck, question.Failure{}, fit.AMStarts, nil) {
		return
	}
	if hadoop.Accepted && fit.Accepted == capacity.Yes {
		c.size("fit.am", hadoop.AM, fit.AM)
		c.size("fit.container", hadoop.Container, fit.Container)
		equal(c, "fit.containers", hadoop.Containers, fit.Containers)
	}
	equal(c, "fit.one_user", hadoop.OneUser, fit.OneUser)
	equal(c, "fit.many_users", hadoop.ManyUsers, fit.ManyUsers)
}

func (c *comparison) placements(m *capacity.Model, placements []question.Placed) {
	for i, hadoop := range placements {
		s := c.question.Submissions[i]
		c.subject = fmt.Sprintf("%s %v to %s as %s", s.User, s.Groups, s.Queue, s.Application)
		ours, _ := m.Place(capacity.Submission{Queue: s.Queue, User: s.User, Groups: s.Groups, Application: s.Application})
		// Whether the queue then takes the application, with the harness's least AM, is for Fit to say.
		least := m.CustomRequest(capacity.Resource{MemoryMB: 1, VCores: 1})
		least.Kind = capacity.KindAM
		fit, err := m.Fit(capacity.Job{Queue: s.Queue, User: s.User, Groups: s.Groups, Name: s.Application, AM: least, Task: least})
		if err != nil {
			c.differ("place.error", "answers", err.Error())
			continue
		}
		if !c.verdict("place", hadoop.Accepted, hadoop.Failure, fit.Accepted, fit.Refusal) || !hadoop.Accepted {
			continue
		}
		equal(c, "place.queue", &hadoop.Queue, &ours.Queue.Path)
		equal(c, "place.created", new(hadoop.Created != nil), &ours.Created)
		if hadoop.Created != nil && hadoop.Queue == ours.Queue.Path {
			c.queue("created.", ours.Queue, *hadoop.Created)
		}
	}
}

func (c *comparison) refresh(m *capacity.Model, hadoop question.Answer) {
	next := c.resolve(c.question.Next)
	if next == nil {
		return
	}
	verdict, refusals := m.Refresh(next)
	var first *capacity.Refusal
	if len(refusals) > 0 {
		first = &refusals[0]
	}
	c.verdict("refresh", *hadoop.Refreshes, hadoop.Failure, verdict, first)
}
