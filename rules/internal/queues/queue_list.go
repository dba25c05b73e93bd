// Package queues has the rules on the Capacity Scheduler's queues, placement and preemption.
package queues

import (
	"fmt"
	"math"

	"caplint/capacity"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// QueueRules returns the rules on what a queue can run.
func QueueRules() []lint.Rule {
	return []lint.Rule{
		{
			ID: "parent-maximum-undefined", Severity: lint.Warning,
			Check: check.On(check.YARN.And(check.CapacityScheduler), checkParentMaximum),
		},
		{ID: ruleid.QueueTakesNoApplications, Severity: lint.Warning, Check: checkNoApplications},
		{
			ID: "queue-too-small-for-job", Severity: lint.Warning,
			Check: check.Each(check.On(check.YARN, checkQueueTooSmall), check.On(check.MRv1, checkTooFewSlots)),
		},
		{
			ID: "queue-below-one-container", Severity: lint.Warning, Check: check.On(check.YARN, checkBelowOneContainer),
			GivesWayTo: check.GivesWayTo(ruleid.QueueTakesNoApplications, "queue-too-small-for-job", "guarantees-scaled-down"),
		},
		{
			ID: "queue-without-vcores", Severity: lint.Warning, Check: check.On(check.DominantCalculator, checkQueueWithoutVCores),
			GivesWayTo: check.GivesWayTo(ruleid.QueueTakesNoApplications, "queue-too-small-for-job", "guarantees-scaled-down"),
		},
		{ID: "am-share-above-one", Severity: lint.Warning, Check: check.On(check.YARN, checkAMShareAboveOne)},
		{ID: "am-share-one-application", Severity: lint.Info, Check: check.On(check.YARN, checkAMShareOneApplication)},
		{
			ID: "user-limit-below-maximum", Severity: lint.Info, Check: checkUserLimitFactor,
			GivesWayTo: check.GivesWayTo(ruleid.QueueTakesNoApplications, "queue-too-small-for-job"),
		},
		{ID: "job-label-inaccessible", Severity: lint.Warning, Check: check.On(check.NodeLabels, checkJobLabel)},
		{ID: "label-without-capacity", Severity: lint.Warning, Check: check.On(check.NodeLabels, checkLabelWithoutCapacity)},
		{ID: "label-capacity-without-access", Severity: lint.Warning, Check: check.On(check.NodeLabels, checkLabelCapacityWithoutAccess)},
		{ID: "preemption-cannot-act", Severity: lint.Warning, Check: check.On(check.CapacityScheduler2, checkPreemption)},
	}
}

// queueOfJob returns the leaf to which the request's job goes unless it names another, or nil.
func queueOfJob(m *capacity.Model, r capacity.Request) *capacity.Queue {
	if !r.Queue.Known() || m.Scheduler == capacity.SchedulerFair {
		return nil
	}
	placement, _ := m.Place(capacity.Submission{Queue: r.Queue.Text("")})
	if placement.Refusal != nil || placement.Created {
		return nil
	}
	return placement.Queue
}

func isUnknown(f float32) bool { return math.IsNaN(float64(f)) }

// A sharedCause gathers the queues that one setting affects, so that they make one finding.
type sharedCause struct {
	lint.Finding
	others int
}

type sharedCauses struct {
	list  []*sharedCause
	byKey map[string]*sharedCause
}

// add calls describe for the first queue under each key, and only counts the others.
func (c *sharedCauses) add(key string, describe func() lint.Finding) {
	if cause := c.byKey[key]; cause != nil {
		cause.others++
		return
	}
	if c.byKey == nil {
		c.byKey = map[string]*sharedCause{}
	}
	c.byKey[key] = &sharedCause{Finding: describe()}
	c.list = append(c.list, c.byKey[key])
}

func (c *sharedCauses) report(p *lint.Pass) {
	for _, cause := range c.list {
		if p.Flagged(cause.Setting.Key) {
			continue
		}
		switch {
		case cause.others == 1:
			cause.Message += "; the same goes for 1 more queue"
		case cause.others > 1:
			cause.Message += fmt.Sprintf("; the same goes for %d more queues", cause.others)
		}
		p.Report(cause.Finding)
	}
}
