package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/render/escape"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// stopText says in a clause what stops a job, and who holds what it is owed.
func (v Simulation) stopText(stop capacity.Stop) string {
	text := cmp.Or(stop.Reason, stop.LimitedBy)
	switch {
	case stop.LimitedBy == capacity.LimitRequested:
		return ""
	case stop.LimitedBy == capacity.LimitBlockedQueue:
	case stop.HeldByQueue != "":
		text += "; " + stop.HeldByQueue + " holds its share"
	case stop.LimitedBy == capacity.LimitJobAhead && stop.HeldByUser != "":
		text += " (" + stop.HeldByUser + ")"
	case stop.HeldByUser != "":
		text += "; " + stop.HeldByUser + " holds most"
	}
	return v.masker().Text(text, stop.Setting)
}

// holdsText gives "12 of 20", "12", or why a job has nothing.
func holdsText(job capacity.JobOutcome) string {
	text := figure.Count(job.Containers)
	switch {
	case job.Accepted == capacity.No:
		return "refused"
	case job.Fewest < job.Most:
		text = fmt.Sprintf("%d-%d", job.Fewest, job.Most)
	case job.AMStarts == capacity.No:
		return "no AM"
	}
	if job.Wanted != nil {
		text += fmt.Sprint(" of ", *job.Wanted)
	}
	return text
}

// JobTable lists the jobs, with what stops each.
func (v Simulation) JobTable(jobs []capacity.JobOutcome) printer.Table {
	t := printer.NewTable("~JOB", "~QUEUE", ">CONTAINERS", "~STOPPED BY")
	for _, job := range jobs {
		t.Add(job.Name, job.Queue, holdsText(job), v.stopText(job.Stop))
		if GetsNothing(job) {
			t.Paint(2, printer.Bad)
		}
	}
	return t
}

// printJobs lists all jobs if they are few, and otherwise those that fare worst.
func (v Simulation) printJobs(p *printer.Printer) {
	jobs := v.Outcome.Jobs
	if v.EveryLeaf && !showsAll(p) {
		jobs = slices.DeleteFunc(slices.Clone(jobs), func(job capacity.JobOutcome) bool { return !GetsNothing(job) })
	}
	shown := worstFirst(p, jobs, func(job capacity.JobOutcome) int {
		return rank(GetsNothing(job), job.LimitedBy != capacity.LimitRequested)
	})
	if len(shown) == 0 {
		return
	}
	t := v.JobTable(shown)
	if _, width := t.Widths(); width <= printer.PageWidth || p.Style.Wide || p.Markdown {
		p.Table(t)
	} else {
		printWrappingLast(p, t)
	}
	printRest(p, len(jobs)-len(shown), "job")
}

// printWrappingLast writes a table of jobs whose last column runs over several lines, since it is the answer.
func printWrappingLast(p *printer.Printer, t printer.Table) {
	const widestName = 24
	widths, _ := t.Widths()
	pad := func(text string, column int) string {
		width := min(widths[column], widestName)
		text = printer.Shorten(escape.Plain(text), width)
		return text + strings.Repeat(" ", max(width-printer.Width(text), 0)+2)
	}
	p.Gap()
	for i, row := range append([][]string{t.Titles()}, t.Rows...) {
		tone, label := printer.Normal, fmt.Sprintf("%s%s%*s", pad(row[0], 0), pad(row[1], 1), widths[2], row[2])
		if i == 0 {
			tone = printer.Faint
		}
		if row[3] == "" {
			p.Raw(label)
		} else {
			p.Wrapped(tone, label+"  ", row[3])
		}
	}
}

// worstFirst returns all items if they are few or all are wanted, and otherwise those of the lowest ranks.
func worstFirst[T any](p *printer.Printer, items []T, rankOf func(T) int) []T {
	if showsAll(p) || len(items) <= mostRows {
		return items
	}
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return rankOf(a) - rankOf(b) })[:shownRows]
}

// rank is the place of the first condition that holds.
func rank(conditions ...bool) int { return slices.Index(append(conditions, true), true) }

func printRest(p *printer.Printer, n int, noun string) {
	if n > 0 {
		p.Raw(p.Paint(printer.Faint, fmt.Sprintf("and %s", figure.Plural(n, "more "+noun))))
	}
}

// printArithmetic gives each job's sizes, the figures behind what stops it, and the setting that would move that.
func (v Simulation) printArithmetic(p *printer.Printer) {
	for _, job := range v.Outcome.Jobs {
		p.Heading("%s in %s%s", job.Name, job.Queue, phrase.InPartition(job.Partition))
		if job.AM != nil && job.Container != nil {
			p.Labelled(printer.Normal, "Sizes",
				fmt.Sprintf("Each container takes %s, and the ApplicationMaster %s.", job.Container, job.AM))
		}
		if job.ReservedNodes > 0 {
			p.Labelled(printer.Normal, "Nodes", fmt.Sprintf("It has reserved %d, and those count against its limits.", job.ReservedNodes))
		}
		p.Labelled(printer.Normal, "Limit", v.masker().Text(job.Arithmetic, job.Setting))
		if job.Setting.Key != "" {
			p.Labelled(printer.Accent, "See", fmt.Sprintf("%s (%s)", job.Setting.Key, job.Setting.Where()))
		}
	}
}
