package question

import "fmt"

// The kinds of question about a Fair Scheduler cluster. Each asks what the kind of the same last name does.
const (
	FairConfig    = "fair-config"
	FairFit       = "fair-fit"
	FairPlacement = "fair-placement"
	// FairRefresh also asks for every queue's figures after the reload.
	FairRefresh = "fair-refresh"
	FairBusy    = "fair-busy"
)

// AllocationFile is the one of Files that holds no properties, but its lines by their numbers. So it shrinks line by line.
const AllocationFile = "fair-scheduler.xml"

// SetAllocations sets the lines of the allocation file.
func (f Files) SetAllocations(lines []string) {
	f[AllocationFile] = make(map[string]string, len(lines))
	for i, line := range lines {
		f[AllocationFile][fmt.Sprintf("%04d", i+1)] = line
	}
}

// A FairQueue holds the figures that only the Fair Scheduler has. The timeouts are in milliseconds.
type FairQueue struct {
	Weight           Float  `json:"weight"`
	Minimum          Size   `json:"minimum"`
	Policy           string `json:"policy"`
	MaxAMShare       Float  `json:"max_am_share"`
	Preemptable      *bool  `json:"preemptable,omitempty"`
	MinShareTimeout  int64  `json:"min_share_timeout"`
	FairShareTimeout int64  `json:"fair_share_timeout"`
}
