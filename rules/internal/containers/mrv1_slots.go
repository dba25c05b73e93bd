package containers

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// emptySlotKinds returns the kinds of slot of which the queue has a share, and gets none.
func emptySlotKinds(q *capacity.Queue) (kinds []string) {
	for _, kind := range []string{capacity.KindMap, capacity.KindReduce} {
		if q.Slots != nil && q.Slots.Exact(kind) > 0 && q.Slots.Guaranteed.Of(kind) == 0 {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func checkQueueWithoutSlots(p *lint.Pass) {
	m := p.Model
	for _, q := range m.Queues {
		kinds := emptySlotKinds(q)
		if len(kinds) == 0 || p.Flagged(q.Shares[0].Capacity.Key) {
			continue
		}
		outcome := "so its jobs are accepted and those tasks never run"
		if release.Named(m.Release).Has(release.SlotQueueLimits) {
			outcome = "so it is guaranteed nothing, and a user's tasks run as if it had one"
		}
		fewest := math.MaxInt
		for _, kind := range kinds {
			fewest = min(fewest, m.Partitions[0].Slots.Of(kind))
		}
		p.Report(lint.Finding{
			Message: fmt.Sprintf("queue %s gets no %s slot, %s: %s",
				q.Name, strings.Join(kinds, " or "), outcome, truncationText(m, q, kinds[0])),
			Remedy:  fmt.Sprintf("Give it at least %d%%, or add slots.%s", (100+fewest-1)/fewest, allSlotsText(m, kinds[0])),
			Setting: *q.Shares[0].Capacity,
		})
	}
}

func checkSlotsTruncated(p *lint.Pass) {
	m := p.Model
	for _, q := range m.Queues {
		if q.Slots == nil || len(emptySlotKinds(q)) > 0 || p.Flagged(q.Shares[0].Capacity.Key) {
			continue
		}
		for _, kind := range []string{capacity.KindMap, capacity.KindReduce} {
			if q.Slots.Nearest.Of(kind) > q.Slots.Guaranteed.Of(kind) {
				p.Report(lint.Finding{
					Message: fmt.Sprintf("queue %s loses a %s slot to truncation: %s", q.Name, kind, truncationText(m, q, kind)),
					Remedy:  "Choose percentages that give whole slots; the fractions go to no queue." + allSlotsText(m, kind),
					Setting: *q.Shares[0].Capacity,
				})
				break
			}
		}
	}
}

func truncationText(m *capacity.Model, q *capacity.Queue, kind string) string {
	return fmt.Sprintf("%s of %d %s slots is %s, which Hadoop truncates to %d (rounding to nearest would give %d)",
		check.SharePercent(q.Shares[0].AbsoluteCapacity), m.Partitions[0].Slots.Of(kind), kind,
		strconv.FormatFloat(q.Slots.Exact(kind), 'f', -1, 64), q.Slots.Guaranteed.Of(kind), q.Slots.Nearest.Of(kind))
}

// allSlotsText shows every queue's slots side by side, where they are few enough to read.
func allSlotsText(m *capacity.Model, kind string) string {
	const readable = 8
	if len(m.Queues) > readable {
		return ""
	}
	var names, exact, given, nearest []string
	for _, q := range m.Queues {
		if q.Slots == nil {
			return ""
		}
		names, exact = append(names, q.Name), append(exact, strconv.FormatFloat(q.Slots.Exact(kind), 'f', -1, 64))
		given, nearest = append(given, strconv.Itoa(q.Slots.Guaranteed.Of(kind))), append(nearest, strconv.Itoa(q.Slots.Nearest.Of(kind)))
	}
	slashed := func(items []string) string { return strings.Join(items, "/") }
	return fmt.Sprintf(" The %s slots of %s are %s exactly, %s in Hadoop, and would be %s if rounded to nearest.",
		kind, slashed(names), slashed(exact), slashed(given), slashed(nearest))
}

func checkSlotMaximum(p *lint.Pass) {
	m := p.Model
	for _, q := range m.Queues {
		for _, kind := range []string{capacity.KindMap, capacity.KindReduce} {
			if q.Slots == nil || q.Slots.Max(kind) == nil || *q.Slots.Max(kind) > 0 || m.Partitions[0].Slots.Of(kind) == 0 {
				continue
			}
			total := m.Partitions[0].Slots.Of(kind)
			p.Report(lint.Finding{
				Message: fmt.Sprintf("the maximum of queue %s, %s of %d %s slots, truncates to 0, which Hadoop takes as no maximum",
					q.Name, check.SharePercent(q.Shares[0].AbsoluteMaxCapacity), total, kind),
				Remedy:  fmt.Sprintf("Raise it to at least %d%% to hold the queue to one slot.", (100+total-1)/total),
				Setting: *q.Shares[0].MaxCapacity,
			})
			break
		}
	}
}
