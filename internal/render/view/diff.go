package view

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/compare"
	"caplint/internal/phrase"
	"caplint/internal/render/escape"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/lint"
)

// commentRows is how many rows of a table, or findings, go into Markdown, so that it fits a pull-request comment.
const commentRows = 40

// Diff is the answer of caplint diff.
type Diff struct {
	Old, New Subject
	compare.Result
	// Findings are the new ones, and the reasons for which the refresh fails. Gone counts those that are gone.
	Findings []lint.Finding
	Gone     int
	// Info shows info findings in text and Markdown.
	Info bool
	// HideSettings leaves the changed settings out of the prose, for a reader who has a patch of them.
	HideSettings bool
}

func (d Diff) upgrade() bool { return d.Old.Model.Release != d.New.Model.Release }

func (d Diff) Prose(p *printer.Printer) {
	paths := d.Old.Path
	if d.New.Path != d.Old.Path {
		paths += " → " + d.New.Path
	}
	if d.upgrade() {
		p.Heading("%s, from %s to %s", paths, d.Old.ReleaseText(), d.New.ReleaseText())
	} else {
		p.Heading("%s on %s", paths, d.New.ReleaseText())
	}
	d.verdicts(p)
	d.newFindings(p)
	d.rowTables(p)
	if !d.HideSettings {
		d.settingTables(p)
	}
	d.otherFindings(p)
	printNotes(p, d.notes())
}

func (d Diff) verdicts(p *printer.Printer) {
	command, master := d.Old.Model.RefreshCommand(), d.New.masterName()
	starts := [...]string{
		capacity.Yes:     "The %s starts on %s.",
		capacity.No:      "The %s will not start on %s.",
		capacity.Unknown: "Whether the %s starts on %s is unknown.",
	}
	verdict, tone := fmt.Sprintf(starts[d.New.Model.Starts], master, "the new configuration"), printer.Good
	andStarts, steps := fmt.Sprintf(starts[d.New.Model.Starts], master, "it"), d.steps()
	switch {
	case d.upgrade():
		verdict = fmt.Sprintf(starts[d.New.Model.Starts], master, d.New.Model.Release)
	case d.Refresh.Accepted == capacity.No && d.Old.Model.Scheduler == capacity.SchedulerFair:
		verdict, tone = "A reload does not take the change. "+andStarts, printer.Bad
	case d.Refresh.Accepted == capacity.No:
		verdict, tone = fmt.Sprintf("The change is refused by %s. %s", command, andStarts), printer.Bad
	case d.Refresh.Accepted == capacity.Yes && slices.Contains(d.Needs(), compare.Refresh):
		verdict = fmt.Sprintf("The change is accepted by %s. %s", command, andStarts)
		if d.Old.Model.Scheduler == capacity.SchedulerFair {
			verdict = "A reload takes the change, by itself within 15 seconds of saving the file. " + andStarts
		}
		if len(steps) == 1 && steps[0] == needStep(compare.Refresh, command) {
			steps = nil
		}
	}
	if d.New.Model.Starts == capacity.No {
		tone = printer.Bad
	} else if d.New.Model.Starts == capacity.Unknown && tone == printer.Good {
		tone = printer.Caution
	}
	p.Paragraph(tone, "%s", verdict)
	printSteps(p, steps)
	if text := d.unchangedText(); text != "" {
		p.Paragraph(printer.Normal, "%s", text)
	}
	if len(d.Unread) > 0 {
		p.Paragraph(printer.Caution, "More may change than is shown: %s.", phrase.Some(d.Unread, 3))
	}
}

// unchangedText says what stays as it is, as far as that is known.
func (d Diff) unchangedText() string {
	old, next := d.Old.Model, d.New.Model
	end := "."
	if len(d.Unread) > 0 {
		end = " in what could be read."
	}
	switch {
	case !old.Loads || !next.Loads || len(d.Queues) > 0:
		return ""
	case len(d.Settings)+len(d.Cluster)+len(d.Containers) == 0 && !d.upgrade():
		return "No setting, queue or container changes" + end
	case len(old.Queues) == 0 || len(next.Queues) == 0 || old.Starts != capacity.Yes || next.Starts != capacity.Yes:
		return ""
	case slices.ContainsFunc(next.Partitions, func(p capacity.Partition) bool { return p.Total == nil && p.Slots == nil }):
		return "No queue's share changes" + end
	}
	return "No queue's figures change" + end
}

// steps returns what to do, in order, to put the change into effect.
func (d Diff) steps() []string {
	steps := slices.Clone(d.Refresh.Steps)
	refused := d.Refresh.Accepted == capacity.No
	if d.New.Model.Starts == capacity.No && !refused {
		return steps
	}
	for _, need := range d.Needs() {
		// A refusal has steps of its own for the master.
		restartsMaster := need == compare.RestartRM || need == compare.RestartJobTracker
		covered := refused && (need == compare.Refresh || d.Refresh.Restart && restartsMaster)
		if step := needStep(need, d.Old.Model.RefreshCommand()); step != "" && !covered {
			steps = append(steps, step)
		}
	}
	return steps
}

func printSteps(p *printer.Printer, steps []string) {
	if len(steps) == 0 {
		return
	}
	if len(steps) == 1 {
		p.Paragraph(printer.Normal, "To put it into effect: %s", steps[0])
		return
	}
	p.Paragraph(printer.Normal, "To put it into effect:")
	if p.Markdown {
		p.Gap()
	}
	for i, step := range steps {
		label := figure.Number(i+1) + ". "
		if p.Markdown {
			p.Raw(label + escape.Markdown(step))
		} else {
			p.Wrapped(printer.Normal, "  "+label, step)
		}
	}
}

func needStep(need compare.Need, refresh string) string {
	switch need {
	case compare.Nothing, compare.NewJobs, compare.Upgrade, compare.ChangeNodes, compare.UpdateStore:
		return ""
	case compare.Refresh:
		return "Run " + refresh + "."
	case compare.RestartReaders:
		return "Restart whatever reads the settings that are marked \"restart its readers\"."
	}
	daemon, restart := strings.CutPrefix(string(need), "restart ")
	if !restart {
		return "Run yarn rmadmin -" + string(need) + "."
	}
	names := strings.NewReplacer(
		"resourcemanager", "ResourceManager", "nodemanager", "NodeManager", "jobtracker", "JobTracker",
		"tasktracker", "TaskTracker", "historyserver", "JobHistory server", "timelineserver", "timeline server", "webproxy", "web proxy",
		"policygenerator", "global policy generator", "sharedcache", "shared cache manager",
	)
	return "Restart the " + names.Replace(daemon) + "."
}

func (d Diff) shownFindings() []lint.Finding {
	return slices.DeleteFunc(slices.Clone(d.Findings), func(f lint.Finding) bool { return f.Severity == lint.Info && !d.Info })
}

func (d Diff) newFindings(p *printer.Printer) {
	shown := d.shownFindings()
	if len(shown) == 0 && d.New.Model.Starts == capacity.No {
		p.Heading("Errors that were there before")
		refusals := d.New.startRefusals()
		printFindings(p, d.New, refusals[:min(len(refusals), shownRefusals)])
	}
	if len(shown) == 0 {
		return
	}
	p.Heading("New findings")
	printFindings(p, d.New, shown[:rowsShown(p, len(shown))])
	printRowsLeft(p, len(shown))
}

// otherFindings counts those that are not shown.
func (d Diff) otherFindings(p *printer.Printer) {
	var counts []string
	if hidden := len(d.Findings) - len(d.shownFindings()); hidden > 0 {
		counts = append(counts, figure.Number(hidden)+" new info (show with --info)")
	}
	if d.Gone > 0 {
		counts = append(counts, figure.Plural(d.Gone, "finding")+" gone")
	}
	if len(counts) > 0 {
		p.Paragraph(printer.Faint, "Also: %s.", strings.Join(counts, "; "))
	}
}

func (d Diff) notes() []string {
	notes := slices.Clone(d.Refresh.Notes)
	if d.upgrade() {
		notes = nil
	}
	if !d.Old.Model.Loads {
		notes = append(notes, "The old configuration cannot be read, so settings and queues are not compared.")
	}
	for _, note := range d.New.Model.Notes {
		if !slices.Contains(d.Old.Model.Notes, note) {
			notes = append(notes, note)
		}
	}
	if len(d.New.Model.Partitions) > compare.CountedPartitions {
		notes = append(notes, fmt.Sprintf("Applications at once are counted in the first %d partitions only.", compare.CountedPartitions))
	}
	if len(d.Queues) > 0 && slices.ContainsFunc(d.New.Model.NodeGroups, func(g capacity.NodeGroup) bool { return g.Count == 0 }) {
		notes = append(notes, "The number of nodes is unknown, so queues are compared by share. "+
			"Give --nodes for sizes and running applications.")
	}
	return notes
}
