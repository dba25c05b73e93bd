package compare

import (
	"fmt"
	"strings"

	"caplint/capacity"
)

// CountedPartitions is how many partitions, from the default one on, have their running applications counted.
// Each count plays the whole cluster, so counting in all would cost the square of their number.
const CountedPartitions = 16

// A runningCounter counts the configured MapReduce jobs that run at once in a leaf. A large tree has
// few kinds of leaf, so it simulates each kind once.
type runningCounter struct {
	m       *capacity.Model
	am      capacity.Request
	counted map[string][2]*int
}

// newRunningCounter counts in m the jobs that the model jobs configures.
func newRunningCounter(m, jobs *capacity.Model) *runningCounter {
	job, _ := jobs.ConfiguredJob(capacity.MapReduce) // Every release has MapReduce.
	return &runningCounter{m: m, am: job.AM, counted: map[string][2]*int{}}
}

func (c *runningCounter) count(q *capacity.Queue, partition int) (oneUser, manyUsers *int) {
	if c.am.Size == nil || c.m.Partitions[partition].Total == nil || c.m.Starts == capacity.No {
		return nil, nil
	}
	if q.Fair != nil {
		return c.m.Applications(q, "", c.am)
	}
	cacheKey := c.cacheKey(q, partition)
	counts, ok := c.counted[cacheKey]
	if !ok {
		counts[0], counts[1] = c.m.Applications(q, c.m.Partitions[partition].Name, c.am)
		c.counted[cacheKey] = counts
	}
	return counts[0], counts[1]
}

// cacheKey holds all about a leaf that bears on how many applications run in it.
func (c *runningCounter) cacheKey(q *capacity.Queue, partition int) string {
	var b strings.Builder
	amPercent, _ := c.m.AMPercent(q, c.m.Partitions[partition].Name)
	share := q.Shares[partition]
	fmt.Fprintln(&b, partition, amPercent, share.AbsoluteCapacity, share.AMLimit,
		q.UserLimitFactor, q.MinimumUserLimitPercent, q.MaxAllocation, q.DefaultLabel)
	for _, limit := range []*int{q.MaxApplications, q.MaxApplicationsPerUser, q.MaxActiveApplications, q.MaxActiveApplicationsPerUser} {
		fmt.Fprintln(&b, orMinusOne(limit))
	}
	for at := q; at != nil; at = at.Parent {
		fmt.Fprintln(&b, at.State, at.Shares[partition].Guaranteed, at.Shares[partition].Maximum, orMinusOne(at.MaxParallelApps))
	}
	return b.String()
}

func orMinusOne(n *int) int {
	if n == nil {
		return -1
	}
	return *n
}
