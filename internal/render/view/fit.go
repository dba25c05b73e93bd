package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/render/escape"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/lint"
)

// Fit is the answer of caplint fit.
type Fit struct {
	Subject
	Job capacity.Job
	Fit *capacity.Fit
}

func (v Fit) Prose(p *printer.Printer) {
	f := v.Fit
	printOpening(p, v.Subject)
	t, verdict := v.verdict()
	p.Paragraph(t, "%s", v.mask(verdict))
	if f.Refusal != nil {
		p.List(printer.Normal, "  ", v.Details(v.refusal()))
	}
	if v.Model.Loads {
		p.Table(v.sizeTable())
	}
	if len(f.Steps) > 0 && !p.Markdown {
		p.Gap()
	}
	p.List(printer.Normal, "", escape.All(f.Steps, v.mask))
	if f.AMStarts != capacity.No && len(f.ContainerLimits) > 0 {
		p.Heading("%s at once: %s", capitalized(v.containerNoun())+"s", figure.Count(f.Containers))
		v.limits(p, f.ContainerLimits)
	}
	if f.AMStarts != capacity.No {
		v.advice(p, capacity.CountContainers)
	}
	if f.OneUser != nil && f.ManyUsers != nil && (len(f.ApplicationLimits) > 0 || f.Accepted != capacity.No) {
		more := ""
		if len(v.Job.Running) > 0 {
			more = ", beside those that run"
		}
		p.Heading("Applications at once%s: %d for one user, %d for many", more, *f.OneUser, *f.ManyUsers)
		v.limits(p, f.ApplicationLimits)
		if f.AMStarts == capacity.No {
			v.advice(p, capacity.CountContainers, capacity.CountOneUser, capacity.CountManyUsers)
		} else {
			v.advice(p, capacity.CountOneUser, capacity.CountManyUsers)
		}
	}
	printNotes(p, escape.All(slices.Concat(f.Notes, v.Model.Notes), v.mask))
}

// mask masks a sentence that may quote the job's settings.
func (v Fit) mask(text string) string {
	return v.masker().Text(text, v.Job.Task.Memory, v.Job.Task.VCores, v.Job.AM.Memory, v.Job.AM.VCores, v.Job.AM.Queue)
}

func (v Fit) refusal() lint.Finding { return v.Masked(lint.FromRefusal(*v.Fit.Refusal)) }

func (v Fit) containerNoun() string {
	switch {
	case v.IsMRv1():
		return "task"
	case v.Job.Task.Kind == capacity.KindSparkExecutor:
		return "executor"
	}
	return "container"
}

func capitalized(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func (v Fit) verdict() (printer.Tone, string) {
	f, where := v.Fit, ""
	if f.Queue != "" {
		where = " in " + f.Queue
	}
	if f.Partition != "" {
		where += " on nodes labelled " + f.Partition
	}
	switch {
	case f.Accepted == capacity.No && f.Refusal != nil:
		return printer.Bad, "The job is refused: " + v.refusal().Message + "."
	case f.Accepted == capacity.No:
		return printer.Bad, "The job is refused."
	case f.AMStarts == capacity.No:
		return printer.Bad, fmt.Sprintf("The job stays in ACCEPTED%s: its ApplicationMaster does not start (%s).", where, f.LimitedBy)
	case f.Containers == nil && f.Accepted == capacity.Yes:
		return printer.Caution, fmt.Sprintf("The job is accepted%s. How wide it runs is unknown.", where)
	case f.Containers == nil:
		return printer.Caution, "Whether the job runs is unknown."
	}
	granted := figure.Plural(*f.Containers, v.containerNoun())
	switch wanted := v.Job.Task.Wanted; {
	case f.LimitedBy == capacity.LimitRequested:
		return printer.Good, fmt.Sprintf("The job runs%s, and gets the %s that it asks for.", where, granted)
	case *f.Containers == 0:
		return printer.Bad, fmt.Sprintf("The job starts%s, and then hangs: it gets no %s (%s).", where, v.containerNoun(), f.LimitedBy)
	case wanted != nil:
		return printer.Caution, fmt.Sprintf("The job runs%s, but gets %d of its %s (%s).",
			where, *f.Containers, figure.Plural(*wanted, v.containerNoun()), f.LimitedBy)
	}
	return printer.Good, fmt.Sprintf("The job runs%s, and holds %s at once (limited by %s).", where, granted, f.LimitedBy)
}

func (v Fit) sizeTable() printer.Table {
	t := printer.NewTable("TASK", "~REQUESTED", "~CONTAINER")
	if v.IsMRv1() {
		t = printer.NewTable("TASK", "REQUESTED")
		if size := v.Job.Task.Size; size != nil && size.MemoryMB >= 0 {
			t.Add(v.Job.Task.Kind, figure.Number(size.MemoryMB)+" MB")
		} else {
			t.Add(v.Job.Task.Kind, "not set")
		}
		return t
	}
	t.Add(v.Job.AM.Kind, figure.Size(v.Job.AM.Size), v.grantedText(v.Fit.AM))
	t.Add(v.Job.Task.Kind, figure.Size(v.Job.Task.Size), v.grantedText(v.Fit.Container))
	return t
}

func (v Fit) grantedText(size *capacity.Resource) string {
	if size == nil && v.Fit.Accepted == capacity.No {
		return "none"
	}
	return figure.Size(size)
}

// limits lists each limit with what it alone allows, and marks those that bind.
func (v Fit) limits(p *printer.Printer, limits []capacity.Limit) {
	if len(limits) == 0 {
		return
	}
	t, names, counts := printer.NewTable("LIMIT", ">ALLOWS", "BINDS", "ARITHMETIC"), 0, 0
	for _, l := range limits {
		allows, binds := "-", ""
		if l.Allows != nil {
			allows = figure.Number(*l.Allows)
		}
		if l.Binds {
			binds = "yes"
		}
		t.Add(l.Name, allows, binds, v.mask(l.Arithmetic))
		names, counts = max(names, len(l.Name)), max(counts, len(allows))
	}
	if p.Markdown {
		p.Table(t)
		return
	}
	for i, row := range t.Rows {
		mark, color := " ", printer.Faint
		if limits[i].Binds {
			mark, color = ">", printer.Strong
		}
		p.Wrapped(color, fmt.Sprintf("%s %-*s  %*s  ", mark, names, row[0], counts, row[1]), row[3])
	}
}

// advice words the advice on the given counts. Advice with the same changes shares a sentence.
func (v Fit) advice(p *printer.Printer, counts ...string) {
	var changes []string
	gains := map[string][]string{}
	for _, a := range v.Fit.Advice {
		if !slices.Contains(counts, a.Count) {
			continue
		}
		change := v.changeText(a)
		if gains[change] == nil {
			changes = append(changes, change)
		}
		gain := map[string]string{
			capacity.CountContainers: figure.Plural(a.Gives, v.containerNoun()),
			capacity.CountOneUser:    figure.Plural(a.Gives, "application") + " for one user",
			capacity.CountManyUsers:  figure.Plural(a.Gives, "application") + " for many users",
		}[a.Count]
		if a.LimitedBy != capacity.LimitRequested {
			gain += " (then " + a.LimitedBy + ")"
		}
		if last := len(gains[change]) - 1; last >= 0 && gains[change][last] == strings.Replace(gain, "many users", "one user", 1) {
			gains[change][last] = strings.Replace(gain, "many users", "one user or many", 1)
			continue
		}
		gains[change] = append(gains[change], gain)
	}
	if len(changes) > 0 && !p.Markdown {
		p.Gap()
	}
	p.List(printer.Accent, "  Try: ", escape.All(changes, func(change string) string {
		return fmt.Sprintf("%s would give %s.", change, strings.Join(gains[change], ", and "))
	}))
}

func (v Fit) changeText(a capacity.Advice) string {
	var parts []string
	for _, c := range a.Changes {
		where := "a new line"
		if c.Setting.IsSet() {
			where = c.Setting.Where()
		}
		if c.Remove {
			parts = append(parts, fmt.Sprintf("removing %s (%s)", c.Setting.Key, where))
		} else {
			parts = append(parts, fmt.Sprintf("%s=%s (%s)", c.Setting.Key, c.Value, where))
		}
	}
	if a.MoreNodes > 0 {
		nodes := figure.Plural(a.MoreNodes, "more node")
		if len(v.Model.NodeGroups) > 1 {
			nodes += " in " + a.NodeGroup
		}
		parts = append(parts, nodes)
	}
	return strings.Join(parts, " with ")
}

func (v Fit) CSV() printer.Table {
	t := printer.NewTable("count", "limit", "allows", "binds", "property", "file", "line", "arithmetic")
	f := v.Fit
	t.Add(capacity.CountContainers, f.LimitedBy, csvCount(f.Containers), "true", "", "", "", "")
	t.Add(capacity.CountOneUser, f.OneUserLimitedBy, csvCount(f.OneUser), "true", "", "", "", "")
	t.Add(capacity.CountManyUsers, f.ManyUsersLimitedBy, csvCount(f.ManyUsers), "true", "", "", "", "")
	for i, limits := range [][]capacity.Limit{f.ContainerLimits, f.ApplicationLimits} {
		for _, l := range v.limitsJSON(limits) {
			t.Add([]string{"container_limit", "application_limit"}[i], l.Name, csvCount(l.Allows), fmt.Sprint(l.Binds),
				*cmp.Or(l.Property, new("")), *cmp.Or(l.File, new("")), csvCount(l.Line), l.Arithmetic)
		}
	}
	return t
}
