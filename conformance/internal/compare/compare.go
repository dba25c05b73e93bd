// Package compare holds caplint's model against Hadoop's answers.
package compare

import (
	"fmt"
	"maps"
	"math"

	"caplint/capacity"
	"caplint/conformance/internal/question"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// A Difference is one figure or verdict on which caplint and Hadoop disagree. Not knowing is disagreeing.
type Difference struct {
	// Kind groups like differences, such as "queue.am_limit".
	Kind string
	// Subject is the queue, request or submission concerned.
	Subject, Hadoop, Caplint string
}

// IsCount reports whether the difference is in how many containers or applications of a job run.
func (d Difference) IsCount() bool {
	return d.Kind == "fit.containers" || d.Kind == "fit.one_user" || d.Kind == "fit.many_users" ||
		d.Kind == "busy.held" || d.Kind == "busy.settles"
}

func (d Difference) String() string {
	return fmt.Sprintf("%s %s: Hadoop %s, caplint %s", d.Kind, d.Subject, d.Hadoop, d.Caplint)
}

const unknown = "unknown"

type comparison struct {
	release     string
	question    question.Question
	subject     string
	differences []Difference
}

// Differences puts the question to caplint and returns all in which its answer is not Hadoop's.
func Differences(release string, q question.Question, hadoop question.Answer) (found []Difference) {
	c := &comparison{release: release, question: q}
	defer func() {
		if cause := recover(); cause != nil {
			c.differ("panic", "answers", fmt.Sprint(cause))
		}
		found = c.differences
	}()
	m := c.resolve(q.Files)
	if m == nil || !c.starts(m, hadoop) {
		return
	}
	switch q.Kind {
	case question.Config:
		c.cluster(m, hadoop)
		c.queues(m, hadoop.Queues)
		c.packings(m, hadoop.Packings)
	case question.Fit, question.FairFit:
		c.fit(m, hadoop.Fit)
	case question.Placement, question.FairPlacement:
		c.placements(m, hadoop.Placements)
	case question.Refresh:
		c.refresh(m, hadoop)
	case question.FairConfig:
		c.cluster(m, hadoop)
		c.fairQueues(m, hadoop.Queues)
	case question.FairRefresh:
		c.reload(m, hadoop)
	case question.Busy, question.Preemption, question.FairBusy:
		c.busy(m, hadoop.Busy)
	}
	return
}

// Refusals returns the IDs of the rules by which caplint refuses the question's configuration, or its refresh.
func Refusals(release string, q question.Question) (ids []string) {
	c := &comparison{release: release, question: q}
	m := c.resolve(q.Files)
	refusals := m.Refusals
	if q.Next != nil {
		_, more := m.Refresh(c.resolve(q.Next))
		refusals = append(more, refusals...)
	}
	for _, r := range refusals {
		ids = append(ids, r.Code)
	}
	return ids
}

func (c *comparison) has(trait release.Trait) bool {
	r, err := release.Lookup(c.release)
	return err == nil && r.Has(trait)
}

// Resolve returns caplint's model of the files on the nodes.
func Resolve(name string, files question.Files, nodes []question.Nodes) (*capacity.Model, error) {
	in := capacity.Input{Release: name, Files: capacity.Files{}}
	options := xmlconf.Options{Dialect: xmlconf.DOM}
	if r, err := release.Lookup(name); err == nil && r.Has(release.StreamingXML) {
		options.Dialect = xmlconf.Streaming
	}
	for file := range files {
		parse := xmlconf.Parse
		if file == question.AllocationFile {
			parse = xmlconf.ParseElements
		}
		in.Files[file] = parse(file, files.XML(file), options)
	}
	for _, group := range nodes {
		in.Nodes = append(in.Nodes,
			capacity.Nodes{Count: group.Count, Size: resource(group.Size), Label: group.Label, NonExclusive: group.NonExclusive})
	}
	return capacity.Resolve(in)
}

func (c *comparison) resolve(files question.Files) *capacity.Model {
	m, err := Resolve(c.release, files, c.question.Nodes)
	if err != nil {
		c.differ("error", "answers", err.Error())
	}
	return m
}

// starts compares the verdicts, and reports whether there are figures to compare as well.
// A ResourceManager that exits at its first node or container has not started in any useful sense.
func (c *comparison) starts(m *capacity.Model, hadoop question.Answer) bool {
	runs := hadoop.Starts && !hadoop.Crashes
	var refusal *capacity.Refusal
	for i, r := range m.Refusals {
		if r.Effect == capacity.StopsStart && refusal == nil {
			refusal = &m.Refusals[i]
		}
	}
	kind := "starts"
	if hadoop.Crashes {
		kind = "crashes"
	}
	return c.verdict(kind, runs, hadoop.Failure, m.Starts, refusal) && runs
}

func (c *comparison) differ(kind, hadoop, caplint string) {
	c.differences = append(c.differences, Difference{Kind: kind, Subject: c.subject, Hadoop: hadoop, Caplint: caplint})
}

// verdict reports whether the two agree. The kind of a difference names the side that refused, and where.
func (c *comparison) verdict(kind string, hadoop bool, failure question.Failure, caplint capacity.Verdict, refusal *capacity.Refusal) bool {
	switch {
	case caplint == capacity.Unknown:
		c.differ(kind+".unknown", fmt.Sprint(hadoop, " ", failure.Error), unknown)
	case hadoop && caplint == capacity.No && refusal != nil:
		c.differ(kind+".false-refusal."+refusal.Code, "accepts", refusal.Message)
	case hadoop && caplint == capacity.No:
		c.differ(kind+".false-refusal", "accepts", "refuses")
	case !hadoop && caplint == capacity.Yes:
		c.differ(kind+".missed-refusal."+failure.Class(), fmt.Sprintf("%q at %s", failure.Error, failure.ThrownAt), "accepts")
	default:
		return true
	}
	return false
}

// equal compares a figure, unless Hadoop has none.
func equal[T comparable](c *comparison, kind string, hadoop, caplint *T) {
	switch {
	case hadoop == nil:
	case caplint == nil:
		c.differ(kind, fmt.Sprint(*hadoop), unknown)
	case *hadoop != *caplint:
		c.differ(kind, fmt.Sprint(*hadoop), fmt.Sprint(*caplint))
	}
}

// float asks for the very same float. Where Hadoop's is not a number, the model's is unknown.
func (c *comparison) float(kind string, hadoop *question.Float, caplint float32) {
	if hadoop == nil || math.IsNaN(float64(*hadoop)) && math.IsNaN(float64(caplint)) {
		return
	}
	equal(c, kind, (*float32)(hadoop), &caplint)
}

func (c *comparison) size(kind string, hadoop *question.Size, caplint *capacity.Resource) {
	if hadoop == nil {
		return
	}
	if caplint == nil {
		c.differ(kind, hadoop.String(), unknown)
		return
	}
	size := question.Size{MemoryMB: caplint.MemoryMB, VCores: caplint.VCores, Other: maps.Clone(caplint.Other)}
	maps.DeleteFunc(size.Other, func(_ string, amount int64) bool { return amount == 0 })
	equal(c, kind, new(hadoop.String()), new(size.String()))
}

func resource(size question.Size) capacity.Resource {
	return capacity.Resource{MemoryMB: size.MemoryMB, VCores: size.VCores, Other: size.Other}
}
