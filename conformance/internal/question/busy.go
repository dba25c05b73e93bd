package question

// The kinds of question that run several jobs at once. Both ask what each of Jobs holds in the end.
const (
	// Busy leaves preemption off.
	Busy = "busy"
	// Preemption runs the preemption policy as Files set it up.
	Preemption = "preemption"
)

// A BusyJob is one of several jobs. Each arrives once the cluster has settled.
type BusyJob struct {
	Queue      string `json:"queue"`
	User       string `json:"user"`
	Label      string `json:"label,omitempty"`
	AM         Size   `json:"am"`
	Task       Size   `json:"task"`
	Containers int    `json:"containers"`
}

// A BusyOutcome is what became of the BusyJobs.
type BusyOutcome struct {
	// Held counts each job's containers, its ApplicationMaster among them.
	Held []int `json:"held"`
	// Settles is false if preemption goes on killing.
	Settles bool `json:"settles"`
}
