// Package oldsched holds what the schedulers of MRv1 and 0.23 share.
package oldsched

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/scheduler"
	"caplint/capacity/internal/submission"
	"caplint/internal/ruleid"
)

// An Prediction answers a Job on MRv1 or early YARN, where each limit can be worked out by itself.
type Prediction struct {
	fit.Prediction
	// Earlier lists the applications that are there first.
	Earlier []Earlier
}

// An Earlier is so many applications in one queue.
type Earlier struct {
	Queue *queue.Queue
	Count int
}

// NewPrediction finds the queues of the job and of the applications before it.
// It reports whether the job gets past its queue, of which it has none under another scheduler than the capacity scheduler.
func NewPrediction(c *cluster.Cluster, s scheduler.Scheduler, job fit.Job) (p *Prediction, placed bool, err error) {
	p = &Prediction{Prediction: fit.Prediction{Cluster: c, Tree: s.Queues(), Job: job}}
	if job.Label != "" {
		p.Note("Hadoop %s has no node labels, so the label is ignored.", c.Release)
	}
	if c.SchedulerKind != cluster.SchedulerCapacity && len(job.Running) > 0 {
		return nil, false, errors.New("running applications are modelled under the capacity scheduler only")
	}
	for _, name := range slices.Sorted(maps.Keys(job.Running)) {
		running, _ := s.Place(submission.Submission{Queue: shortName(p.Tree, name)})
		if running.Queue == nil {
			return nil, false, fmt.Errorf("no application can be running in %s: there is no such leaf queue", name)
		}
		p.Earlier = append(p.Earlier, Earlier{running.Queue, job.Running[name]})
	}
	return p, p.placeJob(s), nil
}

func (p *Prediction) placeJob(s scheduler.Scheduler) bool {
	asked, known := p.AskedQueue(p.Job.Task.Queue)
	if !known {
		return false
	}
	if p.Job.Queue != "" {
		asked = shortName(p.Tree, asked)
	}
	placed, _ := s.Place(submission.Submission{Queue: asked, User: p.Job.User, Groups: p.Job.Groups})
	p.RecordPlacement(placed)
	return placed.Refusal == nil && (p.Leaf != nil || p.SchedulerKind != cluster.SchedulerCapacity)
}

// OwnsEarlier reports whether the applications that are there first count against the job's user.
func (p *Prediction) OwnsEarlier() bool {
	return p.Job.RunningUser != "" && (p.Job.User == "" || p.Job.RunningUser == p.Job.User)
}

// RequestedLimit returns the number of containers that the job asks for as a limit, if it names one.
func (p *Prediction) RequestedLimit() []fit.Limit {
	wanted := p.Job.Task.Wanted
	if wanted == nil {
		return nil
	}
	return []fit.Limit{{Name: limitedby.Requested, Allows: wanted, Arithmetic: fmt.Sprintf("The job asks for %d.", *wanted)}}
}

// ApplicationLimit is a limit on a count of applications, of which some are taken. The formula gives the limit.
func ApplicationLimit(name string, limit *int, taken int, s conf.Setting, formula string) fit.Limit {
	l := fit.Limit{Name: name, Setting: s, PerUser: name == limitedby.UserApplications ||
		name == limitedby.UserAMShare || name == limitedby.UserParallelApps}
	if limit == nil {
		l.Arithmetic = "This limit depends on a value that is unknown or refused."
		return l
	}
	l.Allows, l.Arithmetic = new(max(*limit-taken, 0)), fmt.Sprintf("%s gives %d", formula, *limit)
	if taken > 0 {
		l.Arithmetic += fmt.Sprintf(", less the %d that are there", taken)
	}
	l.Arithmetic += "."
	return l
}

// Tightest marks and returns the lowest limit, the first of equals. It passes over the limits
// on one user unless oneUser is set, and gives nil if a limit is unknown.
func Tightest(limits []fit.Limit, oneUser bool) (count *int, limitedBy string) {
	var lowest *fit.Limit
	for i := range limits {
		switch l := &limits[i]; {
		case l.Allows == nil:
			return nil, ""
		case l.PerUser && !oneUser:
		case lowest == nil || *l.Allows < *lowest.Allows:
			lowest = l
		}
	}
	if lowest == nil {
		return nil, ""
	}
	lowest.Binds = true
	return new(*lowest.Allows), lowest.Name
}

// CountApplications takes the counts for one user and for many from the tightest of ApplicationLimits.
func (p *Prediction) CountApplications() {
	p.OneUser, p.OneUserLimitedBy = Tightest(p.ApplicationLimits, true)
	// What stops a user who has nothing yet stops every user.
	if p.OneUser != nil && *p.OneUser == 0 && !p.OwnsEarlier() {
		p.ManyUsers, p.ManyUsersLimitedBy = new(0), p.OneUserLimitedBy
		return
	}
	p.ManyUsers, p.ManyUsersLimitedBy = Tightest(p.ApplicationLimits, false)
}

// RefuseFull refuses the job if its queue or its user may have no more applications.
func (p *Prediction) RefuseFull(hadoop string) bool {
	for i, l := range p.ApplicationLimits {
		if (l.Name == limitedby.Applications || l.Name == limitedby.UserApplications) && l.Allows != nil && *l.Allows == 0 {
			p.ApplicationLimits[i].Binds = true
			p.RefuseJob(&refusal.Refusal{
				Code: ruleid.QueueTakesNoApplications, Effect: refusal.StopsJob, Setting: l.Setting, Hadoop: hadoop,
				Message: fmt.Sprintf("queue %s takes no more applications", p.Queue), Remedy: l.Arithmetic,
			}, l.Name)
			return true
		}
	}
	return false
}
