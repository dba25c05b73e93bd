// Package master starts a ResourceManager or JobTracker on paper: it loads the files, picks the scheduler and gives the verdict.
package master

import (
	"cmp"
	"fmt"

	"caplint/capacity/internal/capsched"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/earlyyarn"
	"caplint/capacity/internal/fairsched"
	"caplint/capacity/internal/mrv1"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/scheduler"
	"caplint/capacity/internal/startup"
	"caplint/capacity/internal/submission"
	"caplint/capacity/internal/yarn"
	"caplint/internal/release"
)

// A Master is a ResourceManager or JobTracker that has read its configuration, whether or not it would go on to run.
type Master struct {
	*cluster.Cluster
	Scheduler scheduler.Scheduler
	Log       *refusal.Log
	// Loads is false if Hadoop cannot read one of the files.
	Loads  bool
	Starts refusal.Verdict
	// FirstQueueRefusal is the index in the log's refusals from which they come from setting up the queues.
	FirstQueueRefusal int
}

// Start reads the input as the daemon does when it starts. It fails only if the input makes no sense, such as an unknown release.
func Start(in cluster.Input) (*Master, error) { return resolve(in, false) }

// Reread reads the input as a running daemon does on a refresh, with its nodes registered.
func Reread(in cluster.Input) (*Master, error) { return resolve(in, true) }

func resolve(in cluster.Input, refreshing bool) (*Master, error) {
	c, err := cluster.New(in)
	if err != nil {
		return nil, err
	}
	c.Refreshing = refreshing
	m := &Master{Cluster: c, Scheduler: yarn.New(c, queue.NewTree(c.Set)), Log: &refusal.Log{}}
	m.Loads = startup.CheckFiles(c.Set, m.Log)
	if !m.Loads {
		m.Log.Undecided = true
	} else if err := m.startScheduler(); err != nil {
		return nil, err
	}
	if m.Loads && !m.RunsFair() {
		fairsched.SkipFile(c, m.Log)
	}
	startup.BlameTemplates(c.Set, m.Log)
	m.Starts = m.Log.Starts()
	return m, nil
}

// startScheduler is the one place that picks a scheduler.
func (m *Master) startScheduler() (err error) {
	switch {
	case m.Has(release.MRv1):
		m.Scheduler, err = mrv1.Start(m.Cluster, m.Log)
		return err
	case m.Has(release.EarlyYARN):
		m.Scheduler, err = earlyyarn.Start(m.Cluster, m.Log)
		return err
	}
	if err := cluster.NewBuilder(m.Cluster, m.Log).ResolveYARN(); err != nil {
		return err
	}
	m.FirstQueueRefusal = len(m.Log.Refusals)
	switch {
	case m.SchedulerKind == cluster.SchedulerCapacity:
		m.Scheduler = capsched.Start(m.Cluster, m.Log)
	case m.RunsFair():
		m.Scheduler = fairsched.Start(m.Cluster, m.Log)
	}
	request.RecordRefusals(m.Scheduler.Requests(), m.Log)
	startup.CheckDaemons(m.Cluster, m.Log)
	return nil
}

// Tree returns the scheduler's queues.
func (m *Master) Tree() *queue.Tree { return m.Scheduler.Queues() }

// Capacity returns the Capacity Scheduler of Hadoop 2.2 or later, or nil if the master runs another.
func (m *Master) Capacity() *capsched.Scheduler {
	s, _ := m.Scheduler.(*capsched.Scheduler)
	return s
}

// Fair returns the Fair Scheduler, or nil if the master runs another or its allocation file is not read.
func (m *Master) Fair() *fairsched.Scheduler {
	s, _ := m.Scheduler.(*fairsched.Scheduler)
	return s
}

// NamedLeaf returns the leaf whose limits a user asks to apply, or nil if none is named or the files do not load.
func (m *Master) NamedLeaf(name string) (*queue.Queue, error) {
	if name == "" || !m.Loads {
		return nil, nil
	}
	if m.SchedulerKind != cluster.SchedulerCapacity && m.Fair() == nil {
		return nil, fmt.Errorf("cannot apply the limits of queue %s: this scheduler's queues are unknown", name)
	}
	q, ambiguous := m.Tree().Find(name)
	switch {
	case len(ambiguous) > 0:
		return nil, fmt.Errorf("several queues are named %s: give its path, such as %s", name, ambiguous[0].Path)
	case q == nil:
		return nil, fmt.Errorf("there is no queue %s%s", name, cmp.Or(submission.DidYouMean(m.Tree(), name), "; caplint queues lists them"))
	case !q.Leaf:
		return nil, fmt.Errorf("queue %s is a parent, and containers run in leaves", q.Path)
	}
	return q, nil
}
