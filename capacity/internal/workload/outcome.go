package workload

import (
	"time"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
)

// An Outcome is what the scheduler makes of a Workload. A nil pointer is a figure that is unknown.
type Outcome struct {
	// Unknown says in a sentence why there are no counts, such as that the scheduler is not modelled. It is "" if there are.
	Unknown string
	// Jobs has one entry for each of the workload's, in their order.
	Jobs []JobOutcome
	// Queues lists each parent before its children, for one partition after another.
	Queues []QueueOutcome
	// Preempts is set if preemption is on, and Preemptions lists what it took, in the order of time.
	Preempts    bool
	Preemptions []Preemption
	// Settles is No if preemption goes on killing for good.
	Settles refusal.Verdict
	// Notes say what was assumed or is not modelled, a sentence each.
	Notes []string
}

// A JobOutcome is what one job has in the end.
type JobOutcome struct {
	// Queue is the path of the leaf in which the job lands, or else the queue that it asked for.
	Name, Queue, User, Partition string
	Accepted, AMStarts           refusal.Verdict
	Refusal                      *refusal.Refusal
	// AM and Container are the sizes after rounding.
	AM, Container *resource.Resource
	// Wanted is nil for a job that asks for all that it can get. Containers leaves out the AM and reservations.
	Wanted, Containers *int
	// Fewest and Most bound Containers where killing never ends. They are equal otherwise.
	Fewest, Most int
	// ReservedNodes counts the nodes that are kept for it.
	ReservedNodes int
	// Killed counts the containers that preemption took from it, and AMKills the times that it took its ApplicationMaster.
	Killed, AMKills int
	Stop
}

// A Stop is what keeps a job from its ApplicationMaster, or from its next container.
type Stop struct {
	// LimitedBy is one of the Limit words, and Reason says it in a short clause, with no full stop.
	LimitedBy, Reason string
	// Arithmetic is a sentence that gives the figures, and Setting the one that would move the limit, if any would.
	Arithmetic string
	Setting    conf.Setting
	// HeldByQueue and HeldByUser name who holds what the job is owed, if anybody does.
	HeldByQueue, HeldByUser string
}

// A QueueOutcome is what one queue holds of one partition in the end.
type QueueOutcome struct {
	Path, Partition string
	Leaf            bool
	// Used includes Reserved. Pending is what its jobs still ask for, at most the whole partition.
	Used, Reserved, Pending resource.Resource
	// Guaranteed is the queue's due: its capacity or, under the Fair Scheduler, its instantaneous fair share.
	Guaranteed, Maximum, Total resource.Resource
	// Starved says in a sentence why a leaf that asks for its guarantee never gets it. It is "" for any other.
	Starved string
	// Waiting is what stops the first of the State's applications in a leaf that asks for more. It is nil if none does.
	Waiting *Stop
}

// A Preemption is what one job loses after another has arrived.
type Preemption struct {
	// Arrival names the job that had just arrived. It is "" once all ask together, and for what follows from the State alone.
	Arrival string
	// Job names the loser, or is "" for applications of the State.
	Job, Queue, User string
	Containers, AMs  int
	// First and Last are the times from the arrival to the first and the last of those kills.
	First, Last time.Duration
	// Endless is set if the killing had not stopped when the next job arrived, or the run ended.
	Endless bool
}

// Unanswered returns the outcome in which nothing is known but the jobs as they were given.
func Unanswered(w Workload, why string) *Outcome {
	o := &Outcome{Unknown: why, Jobs: make([]JobOutcome, len(w.Jobs))}
	for i, job := range w.Jobs {
		o.Jobs[i] = JobOutcome{Name: Name(w, i), Queue: job.Queue, User: job.User, Wanted: job.Task.Wanted}
	}
	return o
}

// HasAll is the Reason of a job that lacks nothing.
const HasAll = "it has all that it asks for"

// UserOf returns what to call the user of a job that names none.
func UserOf(job string) string { return "the user of " + job }

// Refuse records that a job's submission or one of its requests is refused. The word is one of limitedby's.
func Refuse(job *JobOutcome, r *refusal.Refusal, word string) {
	job.Accepted, job.AMStarts, job.Refusal, job.Containers = refusal.No, refusal.No, r, new(0)
	job.Stop = Stop{LimitedBy: word, Reason: r.Message, Setting: r.Setting}
}
