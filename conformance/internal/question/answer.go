package question

import (
	"cmp"
	"strconv"
	"strings"
)

// An Answer is what Hadoop did. A nil field is a figure that the release does not keep, or that was not reached.
type Answer struct {
	Starts bool `json:"starts"`
	// Crashes is set if the scheduler threw after it had started, which ends a daemon.
	Crashes bool `json:"crashes,omitempty"`
	// Failure is why it does not start, crashes or does not refresh.
	Failure
	RejectedNodes int          `json:"rejected_nodes,omitempty"`
	Cluster       *Size        `json:"cluster,omitempty"`
	Queues        []Queue      `json:"queues,omitempty"`
	Packings      []Packing    `json:"packings,omitempty"`
	Fit           *JobFit      `json:"fit,omitempty"`
	Placements    []Placed     `json:"placements,omitempty"`
	Refreshes     *bool        `json:"refreshes,omitempty"`
	Busy          *BusyOutcome `json:"busy,omitempty"`
	// Nanoseconds is how long the Jobs of a Timed question took, on a ResourceManager that was up and had its nodes.
	Nanoseconds int64 `json:"nanoseconds,omitempty"`
	// HarnessFailed means that there is no answer, through no fault of the configuration.
	HarnessFailed string `json:"harness_failed,omitempty"`
}

// A Failure is the root cause of an exception, and the line of YARN's source nearest to it.
type Failure struct {
	Error    string `json:"error,omitempty"`
	ThrownAt string `json:"thrown_at,omitempty"`
}

// A Queue holds one queue's figures. All that follow Shares are a leaf's.
type Queue struct {
	Path                         string     `json:"path"`
	Leaf                         bool       `json:"leaf,omitempty"`
	State                        string     `json:"state"`
	Shares                       []Share    `json:"shares"`
	Labels                       []string   `json:"labels,omitempty"`
	DefaultLabel                 string     `json:"default_label,omitempty"`
	MaxApplications              *int       `json:"max_applications,omitempty"`
	MaxApplicationsPerUser       *int       `json:"max_applications_per_user,omitempty"`
	MaxActiveApplications        *int       `json:"max_active_applications,omitempty"`
	MaxActiveApplicationsPerUser *int       `json:"max_active_applications_per_user,omitempty"`
	MaxParallelApps              *int       `json:"max_parallel_apps,omitempty"`
	UserLimitFactor              *Float     `json:"user_limit_factor,omitempty"`
	MinimumUserLimitPercent      *Float     `json:"minimum_user_limit_percent,omitempty"`
	MaxAllocation                *Size      `json:"max_allocation,omitempty"`
	MaxLifetime                  *int64     `json:"max_lifetime,omitempty"`
	DefaultLifetime              *int64     `json:"default_lifetime,omitempty"`
	Fair                         *FairQueue `json:"fair,omitempty"`
}

// A Share is a queue's part of one partition.
type Share struct {
	Partition           string `json:"partition,omitempty"`
	AbsoluteCapacity    *Float `json:"absolute_capacity,omitempty"`
	AbsoluteMaxCapacity *Float `json:"absolute_max_capacity,omitempty"`
	Guaranteed          *Size  `json:"guaranteed,omitempty"`
	Maximum             *Size  `json:"maximum,omitempty"`
	AMLimit             *Size  `json:"am_limit,omitempty"`
}

// A Packing is how one request fills an empty node of each group. Requested is nil if the job's own code throws.
type Packing struct {
	Requested *Size `json:"requested,omitempty"`
	Accepted  *bool `json:"accepted,omitempty"`
	Failure
	Container *Size `json:"container,omitempty"`
	PerNode   []int `json:"per_node,omitempty"`
}

// A JobFit is what became of a Job.
type JobFit struct {
	Accepted bool `json:"accepted"`
	Failure
	AMStarts   *bool `json:"am_starts,omitempty"`
	AM         *Size `json:"am,omitempty"`
	Container  *Size `json:"container,omitempty"`
	Containers *int  `json:"containers,omitempty"`
	OneUser    *int  `json:"one_user,omitempty"`
	ManyUsers  *int  `json:"many_users,omitempty"`
}

// Placed is what became of a Submission. Created is set if its queue was made for it.
type Placed struct {
	Accepted bool `json:"accepted"`
	Failure
	Queue   string `json:"queue,omitempty"`
	Created *Queue `json:"created,omitempty"`
}

// A Float is a Java float. In JSON, NaN and the infinities are strings.
type Float float32

// UnmarshalJSON implements json.Unmarshaler.
func (f *Float) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 32)
	*f = Float(value)
	return err
}

// MarshalJSON implements json.Marshaler.
func (f Float) MarshalJSON() ([]byte, error) {
	text := strconv.FormatFloat(float64(f), 'g', -1, 32)
	if strings.ContainsAny(text, "NI") {
		text = strconv.Quote(text)
	}
	return []byte(text), nil
}

// Class names the Java class that threw, or is "refusal" where Hadoop answered with a message only.
func (f Failure) Class() string {
	class, _, _ := strings.Cut(f.ThrownAt, ".")
	return cmp.Or(class, "refusal")
}
