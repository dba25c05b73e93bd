package capacity

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// An oldPredictor answers a Job on MRv1 or early YARN, where each limit can be worked out by itself.
type oldPredictor struct {
	predictor
	// earlier lists the applications that are there first.
	earlier []oldEarlier
}

type oldEarlier struct {
	queue *Queue
	count int
}

func (m *Model) predictOld(job Job) (*Fit, error) {
	p := &oldPredictor{predictor: predictor{m: m, job: job}}
	if job.Label != "" {
		p.note("Hadoop %s has no node labels, so the label is ignored.", m.Release)
	}
	if m.Scheduler == SchedulerCapacity {
		for _, name := range slices.Sorted(maps.Keys(job.Running)) {
			placed, _ := m.Place(Submission{Queue: m.oldQueueName(name)})
			if placed.Queue == nil {
				return nil, fmt.Errorf("no application can be running in %s: there is no such leaf queue", name)
			}
			p.earlier = append(p.earlier, oldEarlier{placed.Queue, job.Running[name]})
		}
	} else if len(job.Running) > 0 {
		return nil, errors.New("running applications are modelled under the capacity scheduler only")
	}
	switch {
	case !p.findOldQueue():
	case m.release.Has(release.MRv1):
		p.predictSlots()
	default:
		p.predictEarly()
	}
	return &p.Fit, nil
}

// findOldQueue reports whether the job gets past its queue. Under another scheduler it has none.
func (p *oldPredictor) findOldQueue() bool {
	asked := p.m.oldQueueName(p.job.Queue)
	if s := p.job.Task.Queue; asked == "" {
		if !s.Known() {
			p.note("The job's queue is unknown: %s (%s) has no known value.", s.Key, s.Where())
			return false
		}
		asked = s.Value
	}
	placed, _ := p.m.Place(Submission{Queue: asked, User: p.job.User, Groups: p.job.Groups})
	p.queue, p.Steps = placed.Queue, placed.Steps
	if p.queue != nil {
		p.Queue = p.queue.Path
	}
	if placed.Refusal != nil {
		p.refuseJob(placed.Refusal, LimitSubmission)
		return false
	}
	return p.queue != nil || p.m.Scheduler != SchedulerCapacity
}

// ownsEarlier reports whether the applications that are there first count against the job's user.
func (p *oldPredictor) ownsEarlier() bool {
	return p.job.RunningUser != "" && (p.job.User == "" || p.job.RunningUser == p.job.User)
}

func (p *oldPredictor) requestedLimit() []Limit {
	wanted := p.job.Task.Wanted
	if wanted == nil {
		return nil
	}
	return []Limit{{Name: LimitRequested, Allows: wanted, Arithmetic: fmt.Sprintf("The job asks for %d.", *wanted)}}
}

// applicationLimit is a limit on a count of applications, of which some are taken. The formula gives the limit.
func applicationLimit(name string, limit *int, taken int, s Setting, formula string) Limit {
	l := Limit{Name: name, Setting: s, PerUser: name == LimitUserApplications || name == LimitUserAMShare || name == LimitUserParallelApps}
	if limit == nil {
		l.Arithmetic = "This limit hangs on a value that is unknown or refused."
		return l
	}
	l.Allows, l.Arithmetic = new(max(*limit-taken, 0)), fmt.Sprintf("%s gives %d", formula, *limit)
	if taken > 0 {
		l.Arithmetic += fmt.Sprintf(", less the %d that are there", taken)
	}
	l.Arithmetic += "."
	return l
}

// tightest marks and returns the lowest limit, the first of equals. It passes over the limits
// on one user unless oneUser is set, and gives nil if a limit is unknown.
func tightest(limits []Limit, oneUser bool) (count *int, limitedBy string) {
	var lowest *Limit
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

func (p *oldPredictor) countOldApplications() {
	p.OneUser, p.OneUserLimitedBy = tightest(p.ApplicationLimits, true)
	// What stops a user who has nothing yet stops every user.
	if p.OneUser != nil && *p.OneUser == 0 && !p.ownsEarlier() {
		p.ManyUsers, p.ManyUsersLimitedBy = new(0), p.OneUserLimitedBy
		return
	}
	p.ManyUsers, p.ManyUsersLimitedBy = tightest(p.ApplicationLimits, false)
}

// refuseFull refuses the job if its queue or its user may have no more applications.
func (p *oldPredictor) refuseFull(hadoop string) bool {
	for i, l := range p.ApplicationLimits {
		if (l.Name == LimitApplications || l.Name == LimitUserApplications) && l.Allows != nil && *l.Allows == 0 {
			p.ApplicationLimits[i].Binds = true
			p.refuseJob(&Refusal{
				Code: ruleid.QueueTakesNoApplications, Effect: StopsJob, Setting: l.Setting, Hadoop: hadoop,
				Message: fmt.Sprintf("queue %s takes no more applications", p.Queue), Remedy: l.Arithmetic,
			}, l.Name)
			return true
		}
	}
	return false
}

// fullUserFactor is the user-limit factor that lets one user reach the whole cluster.
func fullUserFactor(q *Queue) string {
	if share := q.Shares[0].AbsoluteCapacity; share > 0 {
		return fmt.Sprint(math.Ceil(max(1/float64(share)-1e-4, float64(q.UserLimitFactor)+1)))
	}
	return ""
}
