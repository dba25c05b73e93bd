package view

import (
	"fmt"
	"slices"

	"caplint/internal/convert"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// Convert is the answer of caplint convert.
type Convert struct {
	Old, New Subject
	convert.Result
	// Written are the paths of the new files. There are none without --out.
	Written []string
}

func (c Convert) Prose(p *printer.Printer) {
	p.Heading("%s on %s, converted to the Capacity Scheduler of %s", c.Old.Path, c.Old.ReleaseText(), c.New.Model.Release)
	kept, tone := c.keptLeaves(), printer.Good
	if kept < len(c.Leaves) {
		tone = printer.Caution
	}
	p.Paragraph(tone, "The ResourceManager starts on the result. %d of %d leaves keep their guarantee and their maximum within 1%%.",
		kept, len(c.Leaves))
	p.Table(c.table(p.Style.Explain))
	if len(c.Losses) > 0 {
		p.Heading("Not kept")
		var lines []string
		for _, loss := range c.Losses {
			lines = append(lines, loss.Setting.Where()+": "+loss.Message)
		}
		p.Bullets(lines)
	}
	printNotes(p, slices.Concat(c.Notes, c.Old.Model.Notes))
	if len(c.Written) == 0 {
		p.Paragraph(printer.Strong, "Nothing was written; name a new directory with --out.")
	} else {
		p.Paragraph(printer.Good, "Wrote %s to %s. Changing the scheduler takes a restart of the ResourceManager.",
			figure.Plural(len(c.Written), "file"), c.New.Path)
	}
}

func (c Convert) keptLeaves() (kept int) {
	for _, l := range c.Leaves {
		old, next := l.Before, l.After
		if convert.Keeps(old.GuaranteedMB, next.GuaranteedMB) && convert.Keeps(old.Maximum.MemoryMB, next.Maximum.MemoryMB) {
			kept++
		}
	}
	return kept
}

func (c Convert) table(exact bool) printer.Table {
	var guarantees, maximums []int64
	for _, l := range c.Leaves {
		guarantees, maximums = append(guarantees, l.Before.GuaranteedMB), append(maximums, l.Before.Maximum.MemoryMB)
	}
	guarantee, maximum := figure.UnitFor(guarantees), figure.UnitFor(maximums)
	if exact {
		guarantee, maximum = figure.Megabytes(), figure.Megabytes()
	}
	t := printer.NewTable("LEAF", ">GUARANTEED "+guarantee.Name, ">MAXIMUM "+maximum.Name, ">MAXIMUM VCORES", ">APPLICATIONS")
	both := func(before, after string) string { return before + " → " + after }
	for _, l := range c.Leaves {
		old, next := l.Before, l.After
		t.Add(next.Path, both(guarantee.Number(old.GuaranteedMB), guarantee.Number(next.GuaranteedMB)),
			both(maximum.Number(old.Maximum.MemoryMB), maximum.Number(next.Maximum.MemoryMB)),
			both(figure.Number(old.Maximum.VCores), figure.Number(next.Maximum.VCores)),
			both(figure.Count(old.Applications), figure.Count(next.Applications)))
	}
	return t
}

type convertedJSON struct {
	Path         string    `json:"path"`
	GuaranteedMB int64     `json:"guaranteed_mb"`
	Maximum      *sizeJSON `json:"maximum"`
	Applications *int      `json:"applications"`
}

func jsonConverted(f convert.Figures) convertedJSON {
	return convertedJSON{f.Path, f.GuaranteedMB, jsonSize(&f.Maximum), f.Applications}
}

func (c Convert) JSON() any {
	type leafJSON struct {
		Before convertedJSON `json:"before"`
		After  convertedJSON `json:"after"`
	}
	type lossJSON struct {
		Message string  `json:"message"`
		File    *string `json:"file"`
		Line    *int    `json:"line"`
	}
	leaves, losses := []leafJSON{}, []lossJSON{}
	for _, l := range c.Leaves {
		leaves = append(leaves, leafJSON{jsonConverted(l.Before), jsonConverted(l.After)})
	}
	for _, loss := range c.Losses {
		at := SettingPosition(loss.Setting)
		losses = append(losses, lossJSON{loss.Message, orNull(at.File), orNull(at.Line)})
	}
	return struct {
		header
		Starts  *bool       `json:"starts"`
		Old     subjectJSON `json:"old"`
		New     subjectJSON `json:"new"`
		Leaves  []leafJSON  `json:"leaves"`
		NotKept []lossJSON  `json:"not_kept"`
		Notes   []string    `json:"notes"`
		Written []string    `json:"written"`
	}{newHeader(), jsonVerdict(c.New.Model.Starts), c.Old.subjectJSON(), c.New.subjectJSON(), leaves, losses,
		orEmpty(c.Notes), orEmpty(c.Written)}
}

func (c Convert) CSV() printer.Table {
	t := printer.NewTable("scheduler", "path", "guaranteed_mb", "maximum_mb", "maximum_vcores", "applications")
	for _, l := range c.Leaves {
		for i, f := range []convert.Figures{l.Before, l.After} {
			applications := ""
			if f.Applications != nil {
				applications = fmt.Sprint(*f.Applications)
			}
			t.Add([]string{"fair", "capacity"}[i], f.Path, figure.Number(f.GuaranteedMB),
				figure.Number(f.Maximum.MemoryMB), figure.Number(f.Maximum.VCores), applications)
		}
	}
	return t
}
