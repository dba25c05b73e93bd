package view

import (
	"fmt"

	"caplint/capacity"
	"caplint/internal/render/escape"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// printArithmetic gives the exact sizes, every limit and all the advice.
func (v Fit) printArithmetic(p *printer.Printer) {
	f := v.Fit
	if v.Model.Loads {
		p.Table(v.sizeTable())
	}
	if len(f.Steps) > 0 && !p.Markdown {
		p.Gap()
	}
	p.List(printer.Normal, "", escape.All(f.Steps, v.mask))
	applicationCounts := []string{capacity.CountOneUser, capacity.CountManyUsers}
	if f.AMStarts == capacity.No {
		applicationCounts = append(applicationCounts, capacity.CountContainers)
	} else {
		if len(f.ContainerLimits) > 0 {
			p.Heading("%s at once: %s", capitalized(v.containerNoun())+"s", figure.Count(f.Containers))
			v.limits(p, f.ContainerLimits)
		}
		v.printAllAdvice(p, capacity.CountContainers)
	}
	if f.OneUser != nil && f.ManyUsers != nil && (len(f.ApplicationLimits) > 0 || f.Accepted != capacity.No) {
		more := ""
		if len(v.Job.Running) > 0 || v.Job.State != nil {
			more = ", beside those that run"
		}
		p.Heading("Applications at once%s: %d for one user, %d for many", more, *f.OneUser, *f.ManyUsers)
		v.limits(p, f.ApplicationLimits)
		v.printAllAdvice(p, applicationCounts...)
	}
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
	am := v.grantedText(v.Fit.AM)
	if v.Job.AM.Unmanaged {
		am = "unmanaged, no container"
	}
	t.Add(v.Job.AM.Kind, figure.Size(v.Job.AM.Size), am)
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
