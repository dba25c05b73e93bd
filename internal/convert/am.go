package convert

import (
	"math"
	"slices"

	"caplint/capacity"
	"caplint/internal/apportion"
)

const (
	amPercentKey = "maximum-am-resource-percent"
	// amSteps is how finely an AM share is searched.
	amSteps = 10000
	// mostCounted bounds the queues of a tree in which applications are counted, since each count plays heartbeats until the leaf is full.
	mostCounted = 300
)

// An amSearch bisects one leaf's AM share, in steps, between a share that runs too few applications and one that runs too many.
type amSearch struct {
	*queue
	want, low, high int
	// share is the one to try next, and at the end the one to write.
	share int
	done  bool
}

// calibrateAMs gives each leaf the AM share at which as many applications run as did. maxAMShare is of another whole,
// so it is only the first guess. Leaves do not bear on each other here, so one resolve serves a step of all.
func (c *converter) calibrateAMs(m *capacity.Model) error {
	am := configuredAM(c.fair)
	if !c.countsApplications() {
		c.note("With more than %d queues, running applications are not counted, and each maxAMShare is copied as it is.", mostCounted)
	}
	var searches []*amSearch
	for _, q := range c.queues {
		if !q.takesJobs() {
			continue
		}
		s := &amSearch{queue: q, high: amSteps + 1, share: amSteps}
		if share := float64(q.fair.Fair.MaxAMShare); share >= 0 {
			s.share = min(max(int(math.Round(share*amSteps)), 1), amSteps)
		}
		_, want := c.applications(c.fair, q.fair, am)
		if want == nil || *want == 0 {
			s.done = true
		} else {
			s.want = *want
		}
		searches = append(searches, s)
	}
	for slices.ContainsFunc(searches, func(s *amSearch) bool { return !s.done }) {
		if err := tryShares(m.Input, searches); err != nil {
			return err
		}
	}
	for _, s := range searches {
		s.set(amPercentKey, s.text())
	}
	return nil
}

func (c *converter) countsApplications() bool { return len(c.queues) <= mostCounted }

// applications returns how many run at once in a leaf, for one user and for many, or nil where they are not counted.
func (c *converter) applications(m *capacity.Model, q *capacity.Queue, am capacity.Request) (oneUser, manyUsers *int) {
	if !c.countsApplications() {
		return nil, nil
	}
	return m.Applications(q, "", am)
}

func configuredAM(m *capacity.Model) capacity.Request {
	job, _ := m.ConfiguredJob(capacity.MapReduce) // Every release has MapReduce.
	return job.AM
}

func (s *amSearch) text() string { return apportion.Text(float64(s.share) / amSteps) }

func tryShares(in capacity.Input, searches []*amSearch) error {
	in.Overrides = map[string]string{}
	for _, s := range searches {
		in.Overrides[s.key(amPercentKey)] = s.text()
	}
	m, err := capacity.Resolve(in)
	if err != nil {
		return err
	}
	am := configuredAM(m)
	for _, s := range searches {
		if !s.done {
			q, _ := m.FindQueue(s.path)
			_, got := m.Applications(q, "", am)
			s.narrow(got)
		}
	}
	return nil
}

// narrow takes the count at the share that was tried. Where no share gives the wanted count, it settles for the next above.
func (s *amSearch) narrow(got *int) {
	switch {
	case got == nil || *got == s.want:
		s.done = true
		return
	case *got < s.want:
		s.low = s.share
	default:
		s.high = s.share
	}
	if s.high-s.low <= 1 {
		s.share, s.done = min(s.high, amSteps), true
		return
	}
	// Of the shares near the middle, take one with few digits.
	middle := (s.low + s.high) / 2
	s.share = middle
	for unit := 10; unit*2 < s.high-s.low; unit *= 10 {
		s.share = (middle + unit/2) / unit * unit
	}
}
