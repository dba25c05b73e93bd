// Package fit holds the question whether a job runs, and the answer that a scheduler fills in.
package fit

import (
	"fmt"
	"math"
	"strconv"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
)

// MaxRunning is the most applications that a Job may find running, and the most that Fit counts.
const MaxRunning = 1_000_000

// A Job is a question for Model.Fit.
type Job struct {
	// Queue is the queue asked for, by path or short name. Empty means the job's default.
	Queue string
	// User, Groups and Name drive placement and ACLs, which are skipped if User is empty.
	User   string
	Groups []string
	Name   string
	// Label, if set, is the node label of both requests.
	Label    string
	AM, Task request.Request
	// Running gives, by queue, the number of such applications that are there first. Each holds its
	// ApplicationMaster, and as many containers as Task.Wanted if that is set.
	Running map[string]int
	// RunningUser owns those applications. If it is empty, each has a user of its own.
	RunningUser string
	// State, if set, is what the cluster holds before any of those.
	State *State
}

// A Fit is what the scheduler does with a Job.
type Fit struct {
	// Queue is the path of the queue in which the job lands, and Partition that of its containers.
	Queue, Partition   string
	Accepted, AMStarts refusal.Verdict
	Refusal            *refusal.Refusal
	// AM and Container are the sizes after rounding.
	AM, Container *resource.Resource
	// Containers is how many the job holds at once, its AM apart.
	Containers *int
	// LimitedBy is one of the Limit words. If the AM does not start, it says why not.
	LimitedBy string
	// HeldByQueue and HeldByUser name who, of those that were there first, holds what the job is owed.
	HeldByQueue, HeldByUser string
	// Preemption says in a sentence what is taken from those, and after how long. It is "" if nothing is.
	Preemption string
	// OneUser and ManyUsers are how many such applications run in the queue at once, each holding
	// only its AM, on top of any that were there first.
	OneUser, ManyUsers                   *int
	OneUserLimitedBy, ManyUsersLimitedBy string
	// ContainerLimits and ApplicationLimits list every limit on those counts, in the order of the manual.
	ContainerLimits, ApplicationLimits []Limit
	// Advice says what lifting each binding limit would give.
	Advice []Advice
	// Steps tell how the job finds its queue and its sizes, a sentence each. Notes qualify the counts.
	Steps, Notes []string
}

// A Limit is one bound on a count.
type Limit struct {
	// Name is one of the Limit words.
	Name string
	// Allows is the count if no other limit applied. It is nil for a limit that only passes or refuses.
	Allows *int
	Binds  bool
	// PerUser is set on a limit that other users do not share.
	PerUser bool
	// Reason says in one short sentence, with readable sizes, what the limit is. It is "" where Arithmetic is short enough.
	Reason string
	// Arithmetic is a sentence that cites file and line.
	Arithmetic string
	// Setting is the one to change. It has no Key if none would move the limit.
	Setting conf.Setting

	// raisingValue is a value for Setting that would raise the limit, and unset says that removing it would.
	raisingValue string
	unset        bool
}

// Counts selects the counts that a prediction works out.
type Counts struct{ Containers, OneUser, ManyUsers bool }

// The counts that Advice is about.
const (
	CountContainers = "containers"
	CountOneUser    = "one_user"
	CountManyUsers  = "many_users"
)

// Advice is what a change would do to one of a Fit's counts, found by resolving the changed configuration.
type Advice struct {
	// Count is one of the Count words.
	Count string
	// Changes are to be made together. There is more than one where lifting a limit only uncovers the next.
	Changes []refusal.Change
	// MoreNodes is how many nodes to add as well, like those of the group that NodeGroup names.
	MoreNodes int
	NodeGroup string
	// Gives is the count afterwards, and LimitedBy what limits it then.
	Gives     int
	LimitedBy string
}

// RaisedBy returns the limit with a value for its Setting that would raise it. The value is "" if there is none.
func RaisedBy(l Limit, value string) Limit {
	l.raisingValue = value
	return l
}

// Doubled is the value that raises a limit on a number of applications.
func Doubled(n int) string { return strconv.Itoa(min(max(2*n, 1), math.MaxInt32)) }

// RaisedByRemoval returns the limit as one that goes with its Setting.
func RaisedByRemoval(l Limit) Limit {
	l.unset = true
	return l
}

// RaisingChange returns the change that would raise the limit, if there is one.
func RaisingChange(l Limit) (refusal.Change, bool) {
	return refusal.Change{Setting: l.Setting, Value: l.raisingValue, Remove: l.unset}, l.raisingValue != "" || l.unset
}

// CheckRunning refuses a job that finds a negative number of applications running, or more than MaxRunning.
func CheckRunning(job Job) error {
	total := 0
	for name, n := range job.Running {
		total += min(n, MaxRunning+1)
		if n < 0 || total > MaxRunning {
			return fmt.Errorf("%d applications cannot run in %s: caplint takes 0 to %d in all", n, name, MaxRunning)
		}
	}
	return nil
}

// Count returns one of the counts, what limits it, and the list in which that limit stands.
func Count(f *Fit, count string) (n *int, limitedBy string, limits []Limit) {
	switch {
	case count == CountOneUser:
		return f.OneUser, f.OneUserLimitedBy, f.ApplicationLimits
	case count == CountManyUsers:
		return f.ManyUsers, f.ManyUsersLimitedBy, f.ApplicationLimits
	case f.AMStarts == refusal.No:
		return f.Containers, f.LimitedBy, f.ApplicationLimits
	}
	return f.Containers, f.LimitedBy, f.ContainerLimits
}
