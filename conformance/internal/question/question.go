// Package question defines what is asked of Hadoop and of caplint, and what Hadoop answers.
package question

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// The kinds of question.
const (
	// Config asks whether the ResourceManager starts, for every queue's figures, and how Requests fill each node.
	Config = "config"
	// Fit asks how wide Job runs, and how many such applications run at once.
	Fit = "fit"
	// Placement asks where each of Submissions lands.
	Placement = "placement"
	// Refresh asks whether a cluster that runs on Files accepts Next.
	Refresh = "refresh"
)

// A Question is a configuration, a cluster and what to find out about them.
type Question struct {
	Kind string `json:"kind"`
	// Dir and NextDir name directories on disk. Without them, Files and Next are written out for Hadoop.
	Dir         string       `json:"dir,omitempty"`
	NextDir     string       `json:"next_dir,omitempty"`
	Files       Files        `json:"files,omitempty"`
	Next        Files        `json:"next,omitempty"`
	Nodes       []Nodes      `json:"nodes,omitempty"`
	Requests    []Request    `json:"requests,omitempty"`
	Job         *Job         `json:"job,omitempty"`
	Submissions []Submission `json:"submissions,omitempty"`
	Jobs        []BusyJob    `json:"jobs,omitempty"`
	// Together has the ApplicationMasters of Jobs ask for nothing until all have arrived.
	Together bool `json:"together,omitempty"`
	// Timed asks how long Jobs take as well.
	Timed bool `json:"timed,omitempty"`
}

// A Size is an amount of each resource. Other holds no zeros.
type Size struct {
	MemoryMB int64            `json:"memory_mb"`
	VCores   int64            `json:"vcores"`
	Other    map[string]int64 `json:"other,omitempty"`
}

// Nodes is a group of like workers.
type Nodes struct {
	Count        int    `json:"count"`
	Size         Size   `json:"size"`
	Label        string `json:"label,omitempty"`
	NonExclusive bool   `json:"non_exclusive,omitempty"`
}

// A Request is a "custom" Size, or else the configured "map", "reduce" or "am".
type Request struct {
	Kind string `json:"kind"`
	Size *Size  `json:"size,omitempty"`
}

// JobUser is the name under which the harness submits a Job.
const JobUser = "u0"

// A Job is one user's application, which asks for all the tasks it can get.
type Job struct {
	Queue   string    `json:"queue"`
	Label   string    `json:"label,omitempty"`
	AM      Size      `json:"am"`
	Task    Size      `json:"task"`
	Running []Running `json:"running,omitempty"`
}

// Running is applications like the Job that are in a queue before it.
type Running struct {
	Queue string `json:"queue"`
	Count int    `json:"count"`
}

// A Submission is what placement rules and ACLs know of an application.
type Submission struct {
	User        string   `json:"user"`
	Groups      []string `json:"groups"`
	Queue       string   `json:"queue"`
	Application string   `json:"application"`
}

// Key identifies the question by its content.
func (q Question) Key() string {
	sum := sha256.Sum256(q.encode())
	return hex.EncodeToString(sum[:8])
}

// Clone returns a copy that shares nothing with q.
func (q Question) Clone() Question {
	var clone Question
	if err := json.Unmarshal(q.encode(), &clone); err != nil {
		panic(err)
	}
	return clone
}

func (q Question) encode() []byte {
	data, err := json.Marshal(q)
	if err != nil {
		panic(err) // A Question holds only strings and integers.
	}
	return data
}

// String writes the size as MB:VCORES[:TYPE=N]...
func (s Size) String() string {
	text := fmt.Sprintf("%d:%d", s.MemoryMB, s.VCores)
	for _, name := range slices.Sorted(maps.Keys(s.Other)) {
		text += fmt.Sprintf(":%s=%d", name, s.Other[name])
	}
	return text
}
