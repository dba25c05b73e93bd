// Package html writes a report as one page.
package html

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/render/escape"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/internal/render/view"
	"caplint/lint"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// A page is what the template shows. The template escapes all of it but Style and Script, which are ours.
type page struct {
	Title, Path      string
	Release, Version string
	Verdict, Class   string
	Tiles            []tile
	Findings, Infos  []pageFinding
	Partitions       []pagePartition
	Groups           []pageGroup
	// Busy is nil if nothing was simulated. With BusyAlone the page has no other section.
	Busy      *pageBusy
	BusyAlone bool
	Skipped   []capacity.SkippedFile
	Notes     []string
	Style     template.CSS
	Script    template.JS
}

type tile struct{ Figure, Label, Class string }

type pageFinding struct {
	Severity, Place, Message, Rule string
	Excerpt                        *view.Excerpt
	Details                        []string
}

type pageTable struct {
	Titles []pageCell
	Rows   [][]pageCell
}

type pageCell struct {
	Text  string
	Right bool
}

// Write writes the page, which loads nothing else.
func Write(w io.Writer, v view.Report) error {
	m := v.Model
	pg := page{
		Title: v.Title, Path: v.Path, Release: v.ReleaseText(), Version: v.Version, Verdict: v.StartText(),
		Class: [...]string{capacity.Yes: "good", capacity.No: "error", capacity.Unknown: "warning"}[m.Starts],
		Notes: append(view.Queues{Subject: v.Subject}.FigureNotes(), m.Notes...), Tiles: summaryTiles(v),
		Skipped: m.Skipped, Script: template.JS(pageScript),
	}
	pg.Verdict = strings.ToUpper(pg.Verdict[:1]) + pg.Verdict[1:]
	pg.Findings = append(pageFindings(v, lint.Error), pageFindings(v, lint.Warning)...)
	pg.Infos = pageFindings(v, lint.Info)
	for i, text := range v.PartitionTexts() {
		pg.Partitions = append(pg.Partitions, newPagePartition(v, i, text))
	}
	for i := range m.NodeGroups {
		pg.Groups = append(pg.Groups, newPageGroup(v, i))
	}
	if v.Busy != nil {
		pg.Busy = newPageBusy(*v.Busy)
	}
	return pg.write(w)
}

func (pg page) write(w io.Writer) error {
	t, err := template.New("page").Funcs(template.FuncMap{"plain": escape.Plain}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	pg.Style = template.CSS(pageStyle)
	return t.Execute(w, pg)
}

func summaryTiles(v view.Report) []tile {
	var tiles []tile
	for _, severity := range []lint.Severity{lint.Error, lint.Warning} {
		n := 0
		for _, f := range v.Findings {
			if f.Severity == severity {
				n++
			}
		}
		t := countTile(n, severity.String())
		if n > 0 {
			t.Class = severity.String()
		}
		tiles = append(tiles, t)
	}
	if n := len(v.Model.Queues); n > 0 {
		tiles = append(tiles, countTile(n, "queue"))
	}
	if total := v.Model.Cluster(); total != nil && !v.IsMRv1() {
		tiles = append(tiles, tile{Figure: phrase.Memory(total.MemoryMB), Label: "memory"})
		for _, amount := range v.Amounts(*total)[1:] {
			tiles = append(tiles, newTile(amount))
		}
	}
	return tiles
}

func countTile(n int, noun string) tile { return newTile(figure.Plural(n, noun)) }

// newTile sets the figure of "16 GPUs" above its label.
func newTile(text string) tile {
	figure, label, _ := strings.Cut(text, " ")
	return tile{Figure: figure, Label: label}
}

func pageFindings(v view.Report, severity lint.Severity) []pageFinding {
	var list []pageFinding
	for _, f := range v.Findings {
		if f.Severity != severity {
			continue
		}
		f = v.Masked(f)
		next := pageFinding{Severity: f.Severity.String(), Place: v.Location(f), Message: f.Message, Rule: f.Rule, Details: v.Details(f)}
		if e, ok := v.Excerpt(f.Span); ok {
			next.Excerpt = &e
		}
		list = append(list, next)
	}
	return list
}

// newPageTable leaves out the column of bars, which has no title.
func newPageTable(t printer.Table) pageTable {
	convert := func(cells []string) []pageCell {
		var row []pageCell
		for i, cell := range cells {
			if t.Columns[i] != "" {
				row = append(row, pageCell{cell, strings.HasPrefix(t.Columns[i], ">")})
			}
		}
		return row
	}
	out := pageTable{Titles: convert(t.Titles())}
	for _, row := range t.Rows {
		out.Rows = append(out.Rows, convert(row))
	}
	return out
}

// cssPercent is a length for the page, kept within its box.
func cssPercent(fraction float64) string {
	if !(fraction > 0) {
		return "0%"
	}
	return fmt.Sprintf("%.3f%%", 100*min(fraction, 1))
}
