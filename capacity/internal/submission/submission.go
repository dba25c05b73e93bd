// Package submission holds an application as it arrives, and the queue in which it lands.
package submission

import (
	"cmp"
	"fmt"

	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
)

// DefaultQueue is where a job goes that names no queue.
const DefaultQueue = "default"

// A Submission is what placement rules and ACLs know of an application.
type Submission struct {
	// Queue is the queue asked for, by path or short name. Empty means "default".
	Queue string
	// With no User, placement rules and ACLs are skipped.
	User string
	// Groups are the user's groups, the primary one first. With none, the user has one of the user's own name.
	Groups []string
	// Application is the application's name.
	Application string
}

// A Placement is where a submission lands, and whether its user may submit there.
type Placement struct {
	// Queue is nil if the submission is refused before it has one, or, with no Refusal, if the
	// queue depends on something that we do not have. It may be auto-created.
	Queue   *queue.Queue
	Created bool
	Refusal *refusal.Refusal
	// Steps tell which rule and ACL decided, a sentence each.
	Steps []string
}

// An Attempt is a submission on its way through the master daemon.
type Attempt struct {
	Submission
	Placement Placement
}

// NewAttempt fills in what the submission leaves out.
func NewAttempt(s Submission) *Attempt {
	r := &Attempt{Submission: s}
	r.Queue = cmp.Or(r.Queue, DefaultQueue)
	r.Application = cmp.Or(r.Application, "N/A") // YarnConfiguration.DEFAULT_APPLICATION_NAME
	if r.User != "" && len(r.Groups) == 0 {
		r.Groups = []string{r.User}
		r.Step("No group is given, so %s is taken to be in the group %s alone.", r.User, r.User)
	}
	return r
}

// Step adds a sentence that says what decided.
func (r *Attempt) Step(format string, args ...any) {
	r.Placement.Steps = append(r.Placement.Steps, fmt.Sprintf(format, args...))
}

// Refuse turns the submission away.
func (r *Attempt) Refuse(refused refusal.Refusal) {
	refused.Effect = refusal.StopsJob
	r.Placement.Refusal = &refused
}
