package rules

import (
	"fmt"
	"math"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/ruleid"
	"caplint/lint"
)

func queueRules() []lint.Rule {
	return []lint.Rule{
		{ID: "parent-maximum-undefined", Severity: lint.Warning, Check: on(yarn.and(capacityScheduler), checkParentMaximum)},
		{ID: ruleid.QueueTakesNoApplications, Severity: lint.Warning, Check: checkNoApplications},
		{ID: "queue-too-small-for-job", Severity: lint.Warning, Check: each(on(yarn, checkQueueTooSmall), on(mrv1, checkTooFewSlots))},
		{
			ID: "queue-below-one-container", Severity: lint.Warning, Check: on(yarn, checkBelowOneContainer),
			GivesWayTo: givesWayTo(ruleid.QueueTakesNoApplications, "queue-too-small-for-job", "guarantees-scaled-down"),
		},
		{
			ID: "queue-without-vcores", Severity: lint.Warning, Check: on(dominantCalculator, checkQueueWithoutVCores),
			GivesWayTo: givesWayTo(ruleid.QueueTakesNoApplications, "queue-too-small-for-job", "guarantees-scaled-down"),
		},
		{ID: "am-share-above-one", Severity: lint.Warning, Check: on(yarn, checkAMShareAboveOne)},
		{ID: "am-share-one-application", Severity: lint.Info, Check: on(yarn, checkAMShareOneApplication)},
		{
			ID: "user-limit-below-maximum", Severity: lint.Info, Check: checkUserLimitFactor,
			GivesWayTo: givesWayTo(ruleid.QueueTakesNoApplications, "queue-too-small-for-job"),
		},
		{ID: "job-label-inaccessible", Severity: lint.Warning, Check: on(nodeLabels, checkJobLabel)},
		{ID: "label-without-capacity", Severity: lint.Warning, Check: on(nodeLabels, checkLabelWithoutCapacity)},
		{ID: "label-capacity-without-access", Severity: lint.Warning, Check: on(nodeLabels, checkLabelCapacityWithoutAccess)},
		{ID: "preemption-cannot-act", Severity: lint.Warning, Check: on(capacityScheduler2, checkPreemption)},
	}
}

// requestOfKind returns the configured request of a kind that every release has.
func requestOfKind(requests []capacity.Request, kind string) capacity.Request {
	for _, r := range requests {
		if r.Kind == kind {
			return r
		}
	}
	return capacity.Request{Kind: kind}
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

// sharePercent shows a fraction as a percentage of four digits.
func sharePercent(fraction float32) string { return phrase.Percent(fraction, 4) + "%" }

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
