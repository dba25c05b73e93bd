package daemon

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"caplint/conformance/internal/question"
)

// reply is the part of /ws/v1/cluster/scheduler that the harness reports too.
type reply struct {
	Root replyQueue `xml:"schedulerInfo"`
}

type replyQueue struct {
	Name                   string       `xml:"queueName"`
	State                  string       `xml:"state"`
	Children               []replyQueue `xml:"queues>queue"`
	Shares                 []replyShare `xml:"capacities>queueCapacitiesByPartition"`
	AMLimit                replySize    `xml:"AMResourceLimit"`
	MaxApplications        int          `xml:"maxApplications"`
	MaxApplicationsPerUser int          `xml:"maxApplicationsPerUser"`
	UserLimitFactor        float32      `xml:"userLimitFactor"`
}

type replyShare struct {
	Partition           string    `xml:"partitionName"`
	AbsoluteCapacity    float32   `xml:"absoluteCapacity"`
	AbsoluteMaxCapacity float32   `xml:"absoluteMaxCapacity"`
	Guaranteed          replySize `xml:"effectiveMinResource"`
	Maximum             replySize `xml:"effectiveMaxResource"`
}

type replySize struct {
	MemoryMB int64 `xml:"memory"`
	VCores   int64 `xml:"vCores"`
}

func (q replyQueue) index(path string, queues map[string]replyQueue) {
	queues[path] = q
	for _, child := range q.Children {
		child.index(path+"."+child.Name, queues)
	}
}

// A score counts the figures that are the same and lists those that are not.
type score struct {
	same      int
	different []error
}

func (s *score) check(what string, daemon, harness any) {
	if daemon == harness {
		s.same++
	} else {
		s.different = append(s.different, fmt.Errorf("%s: the daemon has %v, the harness %v", what, daemon, harness))
	}
}

func (s *score) size(what string, daemon replySize, harness *question.Size) {
	if harness != nil {
		s.check(what, daemon, replySize{harness.MemoryMB, harness.VCores})
	}
}

// percent compares a fraction as the web service shows it: in percent, and within 0 and 100.
func (s *score) percent(what string, daemon float32, harness *question.Float) {
	if !math.IsNaN(float64(*harness)) {
		s.check(what, daemon, min(max(float32(*harness), 0), 1)*100)
	}
}

func (r reply) matches(harness question.Answer) (int, error) {
	var s score
	queues := map[string]replyQueue{}
	r.Root.index("root", queues)
	s.check("number of queues", len(queues), len(harness.Queues))
	for _, ours := range harness.Queues {
		theirs := queues[ours.Path]
		if ours.Path != "root" {
			s.check(ours.Path+" state", theirs.State, ours.State)
		}
		if ours.Leaf {
			s.check(ours.Path+" applications", theirs.MaxApplications, *ours.MaxApplications)
			s.check(ours.Path+" applications per user", theirs.MaxApplicationsPerUser, *ours.MaxApplicationsPerUser)
			s.check(ours.Path+" user limit factor", theirs.UserLimitFactor, float32(*ours.UserLimitFactor))
			s.size(ours.Path+" AM limit", theirs.AMLimit, ours.Shares[0].AMLimit)
		}
		for _, share := range ours.Shares {
			// The reply leaves out the partitions that a queue has no setting for.
			i := slices.IndexFunc(theirs.Shares, func(s replyShare) bool { return s.Partition == share.Partition })
			if i >= 0 {
				where := ours.Path + "@" + share.Partition
				s.percent(where+" capacity", theirs.Shares[i].AbsoluteCapacity, share.AbsoluteCapacity)
				s.percent(where+" maximum capacity", theirs.Shares[i].AbsoluteMaxCapacity, share.AbsoluteMaxCapacity)
				s.size(where+" guaranteed", theirs.Shares[i].Guaranteed, share.Guaranteed)
				s.size(where+" maximum", theirs.Shares[i].Maximum, share.Maximum)
			}
		}
	}
	return s.same, errors.Join(s.different...)
}
