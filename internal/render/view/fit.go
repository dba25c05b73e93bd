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
	"caplint/lint"
)

// Fit is the answer of caplint fit.
type Fit struct {
	Subject
	Job capacity.Job
	Fit *capacity.Fit
}

func (v Fit) Prose(p *printer.Printer) {
	notes := escape.All(slices.Concat(v.Fit.Notes, v.Model.Notes), v.mask)
	if p.Style.Explain {
		printOpening(p, v.Subject)
		v.printVerdict(p)
		v.printArithmetic(p)
		printNotes(p, notes)
		return
	}
	blocks := []printer.Block{
		{Write: func(p *printer.Printer) { printOpening(p, v.Subject) }},
		{Write: v.printVerdict},
		{Write: v.printAdvice},
		{Write: v.printApplications},
	}
	p.Screen("--explain shows every limit and the arithmetic.", append(blocks, noteBlocks(notes)...)...)
}

// noteBlocks is printNotes for a screen, which may have room for the first notes only.
func noteBlocks(notes []string) (blocks []printer.Block) {
	for i, note := range notes {
		blocks = append(blocks, printer.Block{Optional: true, Write: func(p *printer.Printer) {
			if i == 0 && !p.Markdown {
				p.Gap()
			}
			p.Labelled(printer.Faint, "Note", note)
		}})
	}
	return blocks
}

// mask masks a sentence that may quote the job's settings.
func (v Fit) mask(text string) string {
	return v.masker().Text(text, v.Job.Task.Memory, v.Job.Task.VCores, v.Job.AM.Memory, v.Job.AM.VCores, v.Job.AM.Queue)
}

// obstacle is why the job is refused or, if it is not, why it never runs a task. It is nil if neither holds.
func (v Fit) obstacle() *capacity.Refusal {
	if v.Fit.Refusal != nil || v.Fit.AMStarts == capacity.No {
		return v.Fit.Refusal
	}
	return v.Job.Task.RunsNoTask()
}

func (v Fit) refusal() lint.Finding { return v.Masked(lint.FromRefusal(*v.obstacle())) }

func (v Fit) containerNoun() string {
	switch {
	case v.IsMRv1():
		return "task"
	case v.Job.Task.Kind == capacity.KindSparkExecutor:
		return "executor"
	}
	return "container"
}

// printVerdict says whether the job runs, and what holds it back.
func (v Fit) printVerdict(p *printer.Printer) {
	f := v.Fit
	tone, verdict := v.verdict()
	if unread := v.decidingFiles(); len(unread) > 0 {
		tone, verdict = printer.Caution, v.verdictWithout(unread, verdict)
	}
	p.Paragraph(tone, "%s", v.mask(verdict))
	switch {
	case v.obstacle() != nil:
		p.List(printer.Normal, "  ", v.Details(v.refusal()))
	case f.AMStarts == capacity.No:
		p.Labelled(printer.Normal, "Limit", v.reason(f.ApplicationLimits, f.LimitedBy))
	case f.Containers != nil && f.LimitedBy != capacity.LimitRequested:
		p.Labelled(printer.Normal, "Limit", v.reason(f.ContainerLimits, f.LimitedBy))
	case f.Containers == nil && len(v.Model.Unread()) > 0 && len(v.decidingFiles()) == 0:
		p.Labelled(printer.Normal, "Why", phrase.Some(v.Model.Unread(), 2)+".")
	}
	p.Labelled(printer.Normal, "Kills", f.Preemption)
}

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
		sentence := "The job is refused: " + v.refusal().Message
		if !strings.HasSuffix(sentence, "?") {
			sentence += "."
		}
		return printer.Bad, sentence
	case f.Accepted == capacity.No:
		return printer.Bad, "The job is refused."
	case f.AMStarts == capacity.No:
		return printer.Bad, fmt.Sprintf("The job stays in ACCEPTED%s: its ApplicationMaster does not start.", where)
	case f.Refusal == nil && v.obstacle() != nil:
		return printer.Bad, "The job hangs: " + v.refusal().Message + "."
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
		return printer.Bad, fmt.Sprintf("The job starts%s, and then hangs: it gets no %s.", where, v.containerNoun())
	case wanted != nil:
		return printer.Caution, fmt.Sprintf("The job runs%s, but gets %d of its %s.",
			where, *f.Containers, figure.Plural(*wanted, v.containerNoun()))
	}
	return printer.Good, fmt.Sprintf("The job runs%s, and holds %s at once.", where, granted)
}

// decidingFiles names the files that were not read, and that size this job or set up the scheduler.
func (v Fit) decidingFiles() (files []string) {
	deciding := []string{
		capacity.YarnSite, capacity.CapacityScheduler, capacity.FairAllocations, capacity.ResourceTypes, capacity.NodeResources,
	}
	for _, s := range []capacity.Setting{v.Job.Task.Memory, v.Job.Task.VCores, v.Job.AM.Memory, v.Job.AM.VCores} {
		if s.Key != "" {
			deciding = append(deciding, capacity.UsualFile(s.Key))
		}
	}
	for _, skipped := range distinctFiles(v.Model.Skipped) {
		if slices.Contains(deciding, skipped.StandsFor) {
			files = append(files, skipped.File)
		}
	}
	return files
}

func (v Fit) verdictWithout(unread []string, verdict string) string {
	text := fmt.Sprintf("Whether the job runs depends on %s, which caplint did not read.", phrase.Some(unread, 2))
	if v.Fit.Accepted == capacity.Unknown {
		return text
	}
	return text + " Going by the other files: " + verdict
}

// reason words the limit of that name which binds.
func (v Fit) reason(limits []capacity.Limit, name string) string {
	i := slices.IndexFunc(limits, func(l capacity.Limit) bool { return l.Binds && l.Name == name })
	switch {
	case i < 0:
		return name + "."
	case limits[i].Reason != "":
		return v.mask(limits[i].Reason)
	}
	return v.mask(limits[i].Arithmetic)
}

// printAdvice gives the smallest change that helps, and the sizes behind the verdict.
func (v Fit) printAdvice(p *printer.Printer) {
	if a, found := v.smallestAdvice(capacity.CountContainers); found && v.Job.Task.RunsNoTask() == nil {
		p.Labelled(printer.Accent, "Try", v.adviceText(a))
	}
	p.Labelled(printer.Normal, "Sizes", v.sizesText())
}

// sizesText says what the job's containers take once they are rounded.
func (v Fit) sizesText() string {
	if v.Fit.Container == nil {
		return ""
	}
	text := fmt.Sprintf("Each %s takes %s", v.containerNoun(), andList(v.Amounts(*v.Fit.Container)))
	if v.Fit.AM != nil && !v.Job.AM.Unmanaged {
		master := strings.Replace(v.Job.AM.Subject(), "a container", "the ApplicationMaster", 1)
		text += fmt.Sprintf(", and %s %s", master, andList(v.Amounts(*v.Fit.AM)))
	}
	return text + "."
}

// printApplications says how many such applications run at once, where the job itself runs.
func (v Fit) printApplications(p *printer.Printer) {
	f := v.Fit
	if f.OneUser == nil || f.ManyUsers == nil || f.AMStarts == capacity.No || f.Accepted == capacity.No {
		return
	}
	text := figure.Plural(*f.OneUser, "such application") + " can run at once"
	if len(v.Job.Running) > 0 || v.Job.State != nil {
		text += " beside those that run"
	}
	if *f.OneUser == *f.ManyUsers {
		text += ", for one user or many."
	} else {
		text += fmt.Sprintf(" for one user, and %d for many.", *f.ManyUsers)
	}
	p.Paragraph(printer.Normal, "%s", text)
	reason := v.reason(f.ApplicationLimits, f.OneUserLimitedBy)
	if reason == v.reason(f.ContainerLimits, f.LimitedBy) {
		reason = "The same."
	}
	p.Labelled(printer.Normal, "Limit", reason)
	if _, advised := v.smallestAdvice(capacity.CountContainers); advised {
		return
	}
	if a, found := v.smallestAdvice(capacity.CountOneUser); found {
		p.Labelled(printer.Accent, "Try", v.adviceText(a))
	}
}
