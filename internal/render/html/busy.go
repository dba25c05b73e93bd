package html

import (
	"fmt"
	"io"

	"caplint/internal/phrase"
	"caplint/internal/render/printer"
	"caplint/internal/render/view"
)

// A pageBusy is the section on what queues and jobs hold under load.
type pageBusy struct {
	Sentences, Starved, Preemptions []string
	Partitions                      []pageLoad
	Jobs                            pageTable
	OpenJobs                        bool
}

type pageLoad struct {
	// Due is what the scheduler calls a queue's guarantee.
	Title, Due string
	Bars       []pageBar
}

// A pageBar has lengths for the page. Own is what is used within the guarantee.
type pageBar struct {
	Path, Figures                  string
	Used, Own, Guaranteed, Maximum string
	Starved                        bool
}

// WriteSimulation writes a page that has the simulation alone.
func WriteSimulation(w io.Writer, v view.Simulation) error {
	tone, verdict := v.Verdict()
	pg := page{Path: v.Path, Release: v.ReleaseText(), Verdict: verdict[:len(verdict)-1], Skipped: v.Model.Skipped, Notes: v.Notes(),
		Class: [...]string{printer.Good: "good", printer.Caution: "warning", printer.Bad: "error"}[tone],
		Busy:  newPageBusy(v), BusyAlone: true}
	pg.Busy.Sentences = pg.Busy.Sentences[1:]
	return pg.write(w)
}

func newPageBusy(v view.Simulation) *pageBusy {
	_, verdict := v.Verdict()
	busy := &pageBusy{Sentences: append([]string{verdict}, v.WaitingTexts()...), Starved: v.StarvedTexts(),
		Preemptions: v.PreemptionTexts(), Jobs: newPageTable(v.JobTable(v.Outcome.Jobs)), OpenJobs: !v.EveryLeaf}
	if v.Growth != nil {
		_, text := v.GrowthText()
		busy.Sentences = append(busy.Sentences, text)
	}
	for _, partition := range v.Bars() {
		load := pageLoad{Title: "Leaves" + phrase.InPartition(partition.Partition) + ", in " + partition.Unit, Due: v.DueName()}
		for _, b := range partition.Bars {
			load.Bars = append(load.Bars, pageBar{
				Path: b.Path, Figures: fmt.Sprint(b.UsedText, " / ", b.GuaranteedText, " / ", b.MaximumText), Starved: b.Starved != "",
				Used: cssPercent(b.UsedPart), Own: cssPercent(min(b.UsedPart, b.GuaranteedPart)),
				Guaranteed: cssPercent(b.GuaranteedPart), Maximum: cssPercent(b.MaximumPart),
			})
		}
		busy.Partitions = append(busy.Partitions, load)
	}
	return busy
}
