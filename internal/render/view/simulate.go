package view

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/render/escape"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// Simulation is the answer of caplint simulate.
type Simulation struct {
	Subject
	Outcome *capacity.Outcome
	// EveryLeaf is set if no job was given, so that each leaf has one.
	EveryLeaf bool
	// Growth is set if it was asked how many nodes like Added it takes.
	Growth *capacity.Growth
	Added  capacity.Nodes
}

// The short answer lists up to mostRows jobs or queues, and shownRows of any more. Lines are the same for sentences of one kind.
const (
	mostRows, shownRows   = 25, 10
	mostLines, shownLines = 7, 3
)

// GetsNothing reports whether a job is refused, has no ApplicationMaster, or has none of the containers that it wants.
func GetsNothing(job capacity.JobOutcome) bool {
	return job.Accepted == capacity.No || job.AMStarts == capacity.No ||
		job.Containers != nil && *job.Containers == 0 && job.LimitedBy != capacity.LimitRequested
}

func showsAll(p *printer.Printer) bool { return p.Style.Wide || p.Style.Explain || p.Markdown }

func (v Simulation) mask(text string) string { return v.masker().Text(text) }

func (v Simulation) Prose(p *printer.Printer) {
	printOpening(p, v.Subject)
	if v.Growth != nil && v.Outcome.Unknown == "" {
		tone, text := v.GrowthText()
		p.Paragraph(tone, "%s", text)
	}
	tone, verdict := v.Verdict()
	p.Paragraph(tone, "%s", verdict)
	if v.Outcome.Unknown != "" {
		printNotes(p, v.Notes())
		return
	}
	v.printJobs(p)
	v.printQueues(p)
	v.printEvents(p)
	if p.Style.Explain {
		v.printArithmetic(p)
	}
	printNotes(p, v.Notes())
	if !showsAll(p) {
		p.Paragraph(printer.Faint, "--explain shows every job and queue, the arithmetic, and the settings to change.")
	}
}

// Notes returns what was assumed.
func (v Simulation) Notes() []string {
	return escape.All(slices.Concat(v.Outcome.Notes, v.Model.Notes), v.mask)
}

// Verdict says how many jobs get what they ask for.
func (v Simulation) Verdict() (printer.Tone, string) {
	o := v.Outcome
	if o.Unknown != "" {
		return printer.Caution, v.mask(o.Unknown)
	}
	var refused, waiting, hanging []string
	satisfied, bounded := 0, 0
	for _, job := range o.Jobs {
		switch {
		case job.Accepted == capacity.No:
			refused = append(refused, job.Name)
		case job.AMStarts == capacity.No:
			waiting = append(waiting, job.Name)
		case GetsNothing(job):
			hanging = append(hanging, job.Name)
		case job.LimitedBy == capacity.LimitRequested:
			satisfied++
		}
		if job.Wanted != nil {
			bounded++
		}
	}
	tone, sentences := printer.Good, []string{v.headline(satisfied, bounded, len(refused)+len(waiting)+len(hanging))}
	if satisfied < bounded || len(o.Jobs) == 0 && !o.IsSatisfied() {
		tone = printer.Caution
	}
	add := func(names []string, one, several string) {
		if len(names) > 0 {
			tone, sentences = printer.Bad, append(sentences, phrase.Some(names, 3)+" "+agree(len(names), one, several)+".")
		}
	}
	add(refused, "is refused", "are refused")
	add(waiting, "never starts", "never start")
	add(hanging, "starts, and gets no container", "start, and get no container")
	if o.Settles == capacity.No {
		tone, sentences = printer.Bad, append(sentences, v.endlessText())
	}
	if len(o.Jobs) == 1 && GetsNothing(o.Jobs[0]) {
		sentences = sentences[1:]
	}
	return tone, strings.Join(sentences, " ")
}

// endlessText says whether killing goes on to the end, or only until a later job changes things.
func (v Simulation) endlessText() string {
	o := v.Outcome
	for _, p := range slices.Backward(o.Preemptions) {
		if !p.Endless {
			continue
		}
		if p.Arrival != "" && p.Arrival != o.Jobs[len(o.Jobs)-1].Name {
			return "After " + p.Arrival + ", preemption goes on killing until the next job arrives."
		}
		break
	}
	return "Preemption never stops killing."
}

func (v Simulation) headline(satisfied, bounded, empty int) string {
	jobs, now := len(v.Outcome.Jobs), ""
	if v.Growth != nil {
		now = " on today's nodes"
	}
	switch {
	case v.EveryLeaf:
		return "With one job in every leaf, each wanting all that it can get, the cluster is shared like this."
	case jobs == 0 && v.Outcome.IsSatisfied():
		return "The saved applications get all that they ask for" + now + "."
	case jobs == 0:
		return "Some of the saved applications go on waiting" + now + "."
	case jobs == 1 && satisfied == 1:
		return "The job gets all that it asks for" + now + "."
	case bounded == jobs && satisfied == 0:
		return agree(jobs, "The job does not get", "No job gets") + " all that it asks for" + now + "."
	case jobs == 1 && empty == 0:
		return "The job runs" + now + "."
	case bounded < jobs:
		return fmt.Sprintf("%d of %s %s%s.", jobs-empty, figure.Plural(jobs, "job"), agree(jobs-empty, "runs", "run"), now)
	}
	return fmt.Sprintf("%d of %s %s%s.", satisfied, figure.Plural(jobs, "job"),
		agree(satisfied, "gets all that it asks for", "get all that they ask for"), now)
}

func agree(n int, one, several string) string {
	if n == 1 {
		return one
	}
	return several
}

// GrowthText says how many nodes to add, or which limit no number of them lifts.
func (v Simulation) GrowthText() (printer.Tone, string) {
	g := v.Growth
	switch {
	case g.Outcome.Unknown != "":
		return printer.Caution, "How many nodes to add is unknown. " + v.mask(g.Outcome.Unknown)
	case g.Nodes != nil && *g.Nodes == 0:
		return printer.Good, "No node need be added."
	case g.Nodes != nil:
		return printer.Good, fmt.Sprintf("Add %s, and every job gets all that it asks for.", figure.Plural(*g.Nodes, "such node"))
	}
	text := fmt.Sprintf("No number of such nodes is enough. With %d more, ", g.Tried)
	job := unliftedJob(g)
	if job == nil {
		return printer.Bad, text + "applications still wait."
	}
	text += fmt.Sprintf("%s is still stopped: %s.", job.Name, v.stopText(job.Stop))
	if job.Setting.Key != "" {
		text += fmt.Sprintf(" Change %s (%s).", job.Setting.Key, job.Setting.Where())
	}
	return printer.Bad, text
}

// unliftedJob returns the first job that the most nodes do not satisfy, or nil.
func unliftedJob(g *capacity.Growth) *capacity.JobOutcome {
	i := slices.IndexFunc(g.Outcome.Jobs, func(job capacity.JobOutcome) bool { return job.LimitedBy != capacity.LimitRequested })
	if i < 0 || g.Outcome.Unknown != "" {
		return nil
	}
	return &g.Outcome.Jobs[i]
}
