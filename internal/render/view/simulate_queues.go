package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/render/escape"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// A QueueBar is one leaf's use of a partition, in the type of which that partition is fullest.
type QueueBar struct {
	capacity.QueueOutcome
	UsedText, GuaranteedText, MaximumText string
	// These are fractions of the longest bar, which no maximum lengthens.
	UsedPart, GuaranteedPart, MaximumPart float64
}

// QueueBars are the leaves of one partition.
type QueueBars struct {
	Partition string
	// Unit names what the bars count, such as "GB" or "vcores".
	Unit string
	Bars []QueueBar
}

// Bars returns the bars of each partition. The Fair Scheduler's guarantee is the instantaneous fair share.
func (v Simulation) Bars() (all []QueueBars) {
	for queues := v.Outcome.Queues; len(queues) > 0; {
		root := queues[0]
		n := slices.IndexFunc(queues, func(q capacity.QueueOutcome) bool { return q.Partition != root.Partition })
		if n < 0 {
			n = len(queues)
		}
		leaves := slices.DeleteFunc(slices.Clone(queues[:n]), func(q capacity.QueueOutcome) bool { return !q.Leaf })
		all, queues = append(all, newQueueBars(root, leaves, v.fullestType(root))), queues[n:]
	}
	return all
}

func (v Simulation) fullestType(root capacity.QueueOutcome) string {
	fullest := capacity.MemoryType
	part := func(name string) float64 { return float64(root.Used.Get(name)) / float64(max(root.Total.Get(name), 1)) }
	for _, name := range v.Model.Allocation.Types {
		if v.Model.Allocation.Dominant && part(name) > part(fullest) {
			fullest = name
		}
	}
	return fullest
}

func newQueueBars(root capacity.QueueOutcome, leaves []capacity.QueueOutcome, name string) QueueBars {
	longest, amounts := int64(1), []int64{}
	for _, q := range leaves {
		longest = max(longest, q.Used.Get(name), q.Guaranteed.Get(name))
		amounts = append(amounts, q.Used.MemoryMB, q.Guaranteed.MemoryMB)
	}
	bars, number := QueueBars{Partition: root.Partition, Unit: name}, figure.Number[int64]
	if name == capacity.MemoryType {
		unit := figure.UnitFor(amounts)
		bars.Unit, number = unit.Name, unit.Number
	}
	for _, q := range leaves {
		used, guaranteed, maximum := q.Used.Get(name), q.Guaranteed.Get(name), min(q.Maximum.Get(name), q.Total.Get(name))
		part := func(amount int64) float64 { return min(float64(amount)/float64(longest), 1) }
		bars.Bars = append(bars.Bars,
			QueueBar{q, number(used), number(guaranteed), number(maximum), part(used), part(guaranteed), part(maximum)})
	}
	return bars
}

// The characters of a queue's bar.
const (
	barLength                                   = 24
	barUsed, barBorrowed, barUnused, barCanGrow = printer.BarFull, "▓", printer.BarShaded, "·"
)

func (b QueueBar) text() string {
	columns := func(part float64) int { return int(math.Ceil(part*barLength - 1e-9)) }
	used, guaranteed := columns(b.UsedPart), columns(b.GuaranteedPart)
	return strings.Repeat(barUsed, min(used, guaranteed)) + strings.Repeat(barBorrowed, max(used-guaranteed, 0)) +
		strings.Repeat(barUnused, max(guaranteed-used, 0)) +
		strings.Repeat(barCanGrow, max(columns(b.MaximumPart)-max(used, guaranteed), 0))
}

func (b QueueBar) isIdle() bool { return b.Used.MemoryMB == 0 && b.Pending.MemoryMB == 0 }

// DueName is what the scheduler calls a queue's due.
func (v Simulation) DueName() string {
	if v.Model.Scheduler == capacity.SchedulerFair {
		return "fair share"
	}
	return "guarantee"
}

func (v Simulation) printQueues(p *printer.Printer) {
	for _, partition := range v.Bars() {
		bars := partition.Bars
		if !showsAll(p) {
			bars = slices.DeleteFunc(bars, QueueBar.isIdle)
		}
		shown := worstFirst(p, bars, func(b QueueBar) int { return rank(b.Starved != "", b.UsedPart > b.GuaranteedPart) })
		if len(shown) == 0 {
			continue
		}
		t := printer.NewTable("~QUEUE"+phrase.InPartition(partition.Partition), ">USED "+partition.Unit, ">"+strings.ToUpper(v.DueName()),
			">MAXIMUM", fmt.Sprintf("%s own %s borrowed %s unused %s may grow", barUsed, barBorrowed, barUnused, barCanGrow))
		for _, b := range shown {
			t.Add(b.Path, b.UsedText, b.GuaranteedText, b.MaximumText, b.text())
			if b.Starved != "" {
				t.Paint(4, printer.Bad)
			}
		}
		p.Table(t)
		printRest(p, len(bars)-len(shown), "queue")
	}
}

// StarvedTexts says of each leaf that never gets its guarantee why not.
func (v Simulation) StarvedTexts() (texts []string) {
	for _, q := range v.Outcome.Queues {
		if q.Starved != "" {
			texts = append(texts, v.mask(fmt.Sprintf("%s never gets its guarantee%s: %s",
				q.Path, phrase.InPartition(q.Partition), q.Starved)))
		}
	}
	return texts
}

func (v Simulation) waitingText(q capacity.QueueOutcome) string {
	if q.Waiting == nil {
		return ""
	}
	return v.stopText(*q.Waiting)
}

// WaitingTexts says of each leaf what stops the applications that were saved in it.
func (v Simulation) WaitingTexts() (texts []string) {
	for _, q := range v.Outcome.Queues {
		if q.Waiting != nil {
			texts = append(texts, fmt.Sprintf("In %s%s, %s.", q.Path, phrase.InPartition(q.Partition), v.waitingText(q)))
		}
	}
	return texts
}

// PreemptionTexts says what is taken from whom, and when: first what never ends, and then what costs an ApplicationMaster.
func (v Simulation) PreemptionTexts() (texts []string) {
	rankOf := func(p capacity.Preemption) int { return rank(p.Endless, p.AMs > 0) }
	taken := slices.Clone(v.Outcome.Preemptions)
	slices.SortStableFunc(taken, func(a, b capacity.Preemption) int { return rankOf(a) - rankOf(b) })
	endless := map[[3]string]bool{}
	for _, p := range taken {
		// Killing that never ends starts again with each later arrival.
		if loser := [3]string{p.Job, p.Queue, p.User}; !p.Endless || !endless[loser] {
			endless[loser] = endless[loser] || p.Endless
			texts = append(texts, v.preemptionText(p))
		}
	}
	return texts
}

func (v Simulation) preemptionText(p capacity.Preemption) string {
	loser, when := cmp.Or(p.Job, "an application of "+p.User)+" in "+p.Queue, "Once "+p.Arrival+" arrives"
	if p.Arrival == "" {
		when = "Once all ask"
	}
	text := fmt.Sprintf("%s, %s loses %s, %s.", when, loser, phrase.Killed(p.Containers, p.AMs), phrase.After(p.First, p.Last))
	if p.Endless {
		text = fmt.Sprintf("%s, %s is preempted after %v, and then again and again.", when, loser, p.First)
	}
	if p.AMs > 0 {
		text += " Its AM is killed, and the job starts over."
	}
	return text
}

func (v Simulation) printEvents(p *printer.Printer) {
	waiting, starved, preempted := v.WaitingTexts(), v.StarvedTexts(), v.PreemptionTexts()
	if len(waiting)+len(starved)+len(preempted) > 0 && !p.Markdown {
		p.Gap()
	}
	for _, kind := range []struct {
		tone        printer.Tone
		label, noun string
		texts       []string
	}{
		{printer.Normal, "Waiting:   ", "waiting queue", waiting},
		{printer.Caution, "Preempted: ", "preemption", preempted},
		{printer.Bad, "Starved:   ", "starved queue", starved},
	} {
		shown := kind.texts
		if !showsAll(p) && len(shown) > mostLines {
			shown = shown[:shownLines]
		}
		p.List(kind.tone, kind.label, escape.All(shown, phrase.Abridge))
		printRest(p, len(kind.texts)-len(shown), kind.noun)
	}
}
