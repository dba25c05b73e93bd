package capacity

import "caplint/capacity/internal/refusal"

// A Verdict is yes, no, or unknown because it depends on a value that we do not have.
type Verdict = refusal.Verdict

// The verdicts.
const (
	Unknown = refusal.Unknown
	Yes     = refusal.Yes
	No      = refusal.No
)

// An Effect is what a refusal prevents.
type Effect = refusal.Effect

// The effects.
const (
	// StopsStart means that the ResourceManager or JobTracker does not start.
	StopsStart = refusal.StopsStart
	// StopsNode means that a worker does not start or register.
	StopsNode = refusal.StopsNode
	// StopsJob means that a job is refused or cannot run.
	StopsJob = refusal.StopsJob
	// StopsRefresh means that yarn rmadmin -refreshQueues fails.
	StopsRefresh = refusal.StopsRefresh
	// StopsReading means that caplint, not Hadoop, declines to read a file.
	StopsReading = refusal.StopsReading
)

// A Refusal is one reason for which Hadoop rejects a configuration, a node, a job or a change.
type Refusal = refusal.Refusal

// A Change is an edit to a configuration, by key.
type Change = refusal.Change

// A SkippedFile bears on queues or containers, and was not read.
type SkippedFile = refusal.SkippedFile
