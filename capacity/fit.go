package capacity

import (
	"slices"

	"caplint/capacity/internal/advice"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/request"
)

// MaxRunning is the most applications that a Job may find running, and the most that Fit counts.
const MaxRunning = fit.MaxRunning

// A Job is a question for Model.Fit.
type Job = fit.Job

// A Fit is what the scheduler does with a Job.
type Fit = fit.Fit

// A Limit is one bound on a count.
type Limit = fit.Limit

// The counts that Advice is about, and that Predict takes.
const (
	CountContainers = fit.CountContainers
	CountOneUser    = fit.CountOneUser
	CountManyUsers  = fit.CountManyUsers
)

// Advice is what a change would do to one of a Fit's counts, found by resolving the changed configuration.
type Advice = fit.Advice

// ConfiguredJob returns the job that an engine's settings describe. MapReduce's has its map task.
func (m *Model) ConfiguredJob(engine Engine) (Job, error) {
	am, task, err := request.OfEngine(m.master.Cluster, engine, m.Requests())
	return Job{AM: am, Task: task}, err
}

// Fit predicts what the scheduler does with the job, and what would raise its counts.
func (m *Model) Fit(job Job) (*Fit, error) {
	f, err := m.Predict(job, CountContainers, CountOneUser, CountManyUsers)
	if err == nil && m.Loads {
		f.Advice = advice.For(m.master, job, f)
	}
	return f, err
}

// Predict is a cheap part of Fit: it gives no Advice, and may leave out the counts that are not named.
func (m *Model) Predict(job Job, counts ...string) (*Fit, error) {
	if err := fit.CheckRunning(job); err != nil {
		return nil, err
	}
	if !m.Loads {
		return &Fit{}, nil
	}
	return m.master.Scheduler.Predict(job, fit.Counts{
		Containers: slices.Contains(counts, CountContainers),
		OneUser:    slices.Contains(counts, CountOneUser),
		ManyUsers:  slices.Contains(counts, CountManyUsers),
	})
}

// Applications returns how many applications run at once in a leaf of an idle cluster, for one user
// and for many. Under the Capacity Scheduler of 2.2 or later it is a cheap part of Fit.
func (m *Model) Applications(q *Queue, label string, am Request) (oneUser, manyUsers *int) {
	if s := m.master.Fair(); s != nil {
		return s.Applications(q, am)
	}
	if s := m.master.Capacity(); s != nil {
		return s.Applications(q, label, am)
	}
	f, err := m.master.Scheduler.Predict(Job{Queue: q.Path, Label: label, AM: am, Task: am}, fit.Counts{OneUser: true, ManyUsers: true})
	if err != nil {
		return nil, nil
	}
	return f.OneUser, f.ManyUsers
}
