package edits

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/conformance/internal/question"
)

// Check holds the answers to the files before and after the edit against the request.
func (e Edit) Check(before, after question.Answer) error {
	if !after.Starts || after.Crashes {
		return fmt.Errorf("the result does not start: %s", after.Error)
	}
	var faults []error
	expect := func(path, label string, want, tolerance float64) {
		if got := e.guarantee(after, path, label); !(math.Abs(got-want) <= 5+want*tolerance) {
			faults = append(faults, fmt.Errorf("%s is guaranteed %.0f MB of partition %q, not %.0f MB", path, got, label, want))
		}
	}
	r := e.Request
	for _, t := range slices.Concat(r.Add, r.Set) {
		switch t.Share.Mode {
		case capacity.PercentMode:
			expect(t.Queue, r.Label, e.guarantee(after, t.Queue[:strings.LastIndexByte(t.Queue, '.')], r.Label)*t.Share.Number/100, 1e-5)
		case capacity.AbsoluteMode:
			expect(t.Queue, r.Label, float64(t.Share.Amount[capacity.MemoryType]), 1.1e-3)
		}
	}
	for _, q := range before.Queues {
		for _, share := range q.Shares {
			if slices.Contains(r.Keep, q.Path) {
				expect(q.Path, share.Partition, e.guarantee(before, q.Path, share.Partition), 1e-5)
			}
			// Amounts need not fill their parent, and percentages and weights do.
			if r.To != nil && !e.hasAmounts() {
				expect(q.Path, share.Partition, e.guarantee(before, q.Path, share.Partition), 1e-3)
			}
		}
	}
	if slices.ContainsFunc(after.Queues, func(q question.Queue) bool { return slices.Contains(r.Remove, q.Path) }) {
		faults = append(faults, errors.New("the removed queue is still there"))
	}
	return errors.Join(faults...)
}

func (e Edit) hasAmounts() bool {
	return strings.Contains(string(e.Before.XML(capacity.CapacityScheduler)), "capacity</name><value>[")
}

// guarantee returns a queue's memory in a partition, or NaN if there is no such queue.
func (e Edit) guarantee(a question.Answer, path, label string) float64 {
	i := slices.IndexFunc(a.Queues, func(q question.Queue) bool { return q.Path == path })
	if i < 0 {
		return math.NaN()
	}
	for _, share := range a.Queues[i].Shares {
		switch {
		case share.Partition != label:
		case share.Guaranteed != nil:
			return float64(share.Guaranteed.MemoryMB)
		default:
			return float64(*share.AbsoluteCapacity) * e.memoryOf(label)
		}
	}
	return 0
}

func (e Edit) memoryOf(label string) (megabytes float64) {
	for _, group := range e.Nodes {
		if group.Label == label {
			megabytes += float64(group.Count) * float64(group.Size.MemoryMB)
		}
	}
	return megabytes
}
