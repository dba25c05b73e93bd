package view

import (
	"fmt"

	"caplint/capacity"
	"caplint/internal/render/printer"
	"caplint/lint"
)

type simulatedJobJSON struct {
	Name          string       `json:"name"`
	Queue         *string      `json:"queue"`
	User          *string      `json:"user"`
	Partition     string       `json:"partition"`
	Accepted      *bool        `json:"accepted"`
	Refusal       *findingJSON `json:"refusal"`
	AMStarts      *bool        `json:"am_starts"`
	AM            *sizeJSON    `json:"am"`
	Container     *sizeJSON    `json:"container"`
	Wanted        *int         `json:"wanted"`
	Containers    *int         `json:"containers"`
	Swings        *[2]int      `json:"swings"`
	ReservedNodes *int         `json:"reserved_nodes"`
	Killed        *int         `json:"killed"`
	AMKills       *int         `json:"am_kills"`
	LimitedBy     *string      `json:"limited_by"`
	Reason        *string      `json:"reason"`
	Arithmetic    *string      `json:"arithmetic"`
	HeldByQueue   *string      `json:"held_by_queue"`
	HeldByUser    *string      `json:"held_by_user"`
	settingPlaceJSON
}

type simulatedQueueJSON struct {
	Path       string    `json:"path"`
	Partition  string    `json:"partition"`
	Leaf       bool      `json:"leaf"`
	Used       *sizeJSON `json:"used"`
	Reserved   *sizeJSON `json:"reserved"`
	Pending    *sizeJSON `json:"pending"`
	Guaranteed *sizeJSON `json:"guaranteed"`
	Maximum    *sizeJSON `json:"maximum"`
	Starved    *string   `json:"starved"`
	Waiting    *string   `json:"waiting"`
}

type preemptionJSON struct {
	Arrival      *string `json:"arrival"`
	Job          *string `json:"job"`
	Queue        string  `json:"queue"`
	User         *string `json:"user"`
	Containers   int     `json:"containers"`
	AMs          int     `json:"ams"`
	FirstSeconds float64 `json:"first_seconds"`
	LastSeconds  float64 `json:"last_seconds"`
	Endless      bool    `json:"endless"`
}

type growthJSON struct {
	Nodes *int `json:"nodes"`
	Tried int  `json:"tried"`
	// StoppedJob is the first that no number of nodes satisfies.
	StoppedJob *simulatedJobJSON `json:"stopped_job"`
}

func (v Simulation) JSON() any {
	o := v.Outcome
	jobs, queues, preemptions := []simulatedJobJSON{}, []simulatedQueueJSON{}, []preemptionJSON{}
	for _, job := range o.Jobs {
		jobs = append(jobs, v.jobJSON(job))
	}
	for _, q := range o.Queues {
		queues = append(queues, simulatedQueueJSON{q.Path, q.Partition, q.Leaf, jsonSize(&q.Used), jsonSize(&q.Reserved),
			jsonSize(&q.Pending), jsonSize(&q.Guaranteed), jsonSize(&q.Maximum), orNull(v.mask(q.Starved)), orNull(v.waitingText(q))})
	}
	for _, p := range o.Preemptions {
		preemptions = append(preemptions, preemptionJSON{orNull(p.Arrival), orNull(p.Job), p.Queue, orNull(p.User),
			p.Containers, p.AMs, p.First.Seconds(), p.Last.Seconds(), p.Endless})
	}
	subject, preempts := v.subjectJSON(), &o.Preempts
	subject.Notes = orEmpty(v.Notes())
	if o.Unknown != "" {
		preempts = nil
	}
	return struct {
		header
		subjectJSON
		Refusals    []findingJSON        `json:"refusals"`
		Unknown     *string              `json:"unknown"`
		Settles     *bool                `json:"settles"`
		Preempts    *bool                `json:"preempts"`
		AddNodes    *growthJSON          `json:"add_nodes"`
		Jobs        []simulatedJobJSON   `json:"jobs"`
		Queues      []simulatedQueueJSON `json:"queues"`
		Preemptions []preemptionJSON     `json:"preemptions"`
	}{newHeader(), subject, v.refusalsJSON(), orNull(v.mask(o.Unknown)), jsonVerdict(o.Settles), preempts, v.growthJSON(),
		jobs, queues, preemptions}
}

func (v Simulation) growthJSON() *growthJSON {
	if v.Growth == nil {
		return nil
	}
	out := &growthJSON{Nodes: v.Growth.Nodes, Tried: v.Growth.Tried}
	if job := unliftedJob(v.Growth); job != nil {
		out.StoppedJob = new(v.jobJSON(*job))
	}
	return out
}

func (v Simulation) jobJSON(job capacity.JobOutcome) simulatedJobJSON {
	out := simulatedJobJSON{
		Name: job.Name, Queue: orNull(job.Queue), User: orNull(job.User), Partition: job.Partition,
		Accepted: jsonVerdict(job.Accepted), AMStarts: jsonVerdict(job.AMStarts), AM: jsonSize(job.AM), Container: jsonSize(job.Container),
		Wanted: job.Wanted, Containers: job.Containers, LimitedBy: orNull(job.LimitedBy), Reason: orNull(v.stopText(job.Stop)),
		Arithmetic:  orNull(v.masker().Text(job.Arithmetic, job.Setting)),
		HeldByQueue: orNull(job.HeldByQueue), HeldByUser: orNull(job.HeldByUser), settingPlaceJSON: settingPlace(job.Setting),
	}
	if job.Containers != nil {
		out.ReservedNodes, out.Killed, out.AMKills = &job.ReservedNodes, &job.Killed, &job.AMKills
	}
	if job.Fewest < job.Most {
		out.Swings = &[2]int{job.Fewest, job.Most}
	}
	if job.Refusal != nil {
		out.Refusal = &v.findingsJSON([]lint.Finding{v.Masked(lint.Locate(lint.FromRefusal(*job.Refusal), v.Model))})[0]
	}
	return out
}

func (v Simulation) CSV() printer.Table {
	t := printer.NewTable("job", "queue", "user", "partition", "am_starts", "wanted", "containers", "killed", "limited_by",
		"held_by_queue", "held_by_user")
	for _, job := range v.Outcome.Jobs {
		killed := ""
		if job.Containers != nil {
			killed = fmt.Sprint(job.Killed)
		}
		t.Add(job.Name, job.Queue, job.User, job.Partition, csvVerdict(job.AMStarts), csvCount(job.Wanted), csvCount(job.Containers),
			killed, job.LimitedBy, job.HeldByQueue, job.HeldByUser)
	}
	return t
}
