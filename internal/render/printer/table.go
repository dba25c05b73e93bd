package printer

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"caplint/internal/render/escape"
)

// A Table holds text that is not yet escaped.
type Table struct {
	// Columns are the titles. One that starts with > is aligned right, and one with ~ is cut to make the table fit the page.
	Columns []string
	Rows    [][]string
	// Uncut lets the table run past the page.
	Uncut bool
	// tones colours cells, by row and column.
	tones map[[2]int]Tone
}

const (
	columnGap = "  "
	// NarrowestCut is the least that is left of a column that is cut.
	NarrowestCut = 16
)

// NewTable returns a table with no rows.
func NewTable(columns ...string) Table { return Table{Columns: columns} }

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Paint colours a cell of the row added last.
func (t *Table) Paint(column int, color Tone) { t.PaintAt(len(t.Rows)-1, column, color) }

// PaintAt colours any cell.
func (t *Table) PaintAt(row, column int, color Tone) {
	if t.tones == nil {
		t.tones = map[[2]int]Tone{}
	}
	t.tones[[2]int{row, column}] = color
}

// Titles returns the columns without their marks.
func (t *Table) Titles() []string {
	return escape.All(t.Columns, func(title string) string { return strings.TrimLeft(title, ">~") })
}

// Widths returns each column's width, and the table's.
func (t *Table) Widths() (widths []int, total int) {
	for i, title := range t.Titles() {
		w := Width(title)
		for _, row := range t.Rows {
			if i < len(row) {
				w = max(w, Width(plain(row[i])))
			}
		}
		widths = append(widths, w)
		total += w + len(columnGap)
	}
	return widths, total - len(columnGap)
}

// Table writes a table, cut to fit the page unless the style is wide.
func (p *Printer) Table(t Table) {
	p.Gap()
	if p.Markdown {
		p.markdownTable(t)
		return
	}
	var text strings.Builder
	writer := newTableWriter(&text, t.Columns)
	writer.Header(escape.All(t.Titles(), func(title string) string { return p.Paint(Strong, escape.Plain(title)) }))
	limits := t.cutWidths(p.Style.Wide || t.Uncut)
	for r, row := range t.Rows {
		cells := escape.All(row, plain)
		for c := range cells {
			if limit, cut := limits[c]; cut {
				cells[c] = Shorten(cells[c], limit)
			}
			cells[c] = p.Paint(t.tones[[2]int{r, c}], cells[c])
		}
		p.err = errors.Join(p.err, writer.Append(cells))
	}
	p.err = errors.Join(p.err, writer.Render())
	for line := range strings.Lines(text.String()) {
		p.Raw(strings.TrimRight(line, " \n"))
	}
}

// cutWidths returns the width of each column that has to be cut.
func (t *Table) cutWidths(wide bool) map[int]int {
	limits := map[int]int{}
	if wide {
		return limits
	}
	widths, total := t.Widths()
	for ; total > PageWidth; total-- {
		widest := -1
		for i, title := range t.Columns {
			if strings.HasPrefix(title, "~") && widths[i] > NarrowestCut && (widest < 0 || widths[i] > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			break
		}
		widths[widest]--
		limits[widest] = widths[widest]
	}
	return limits
}

// tablewriter would otherwise count box-drawing characters as two columns in an East Asian locale.
var ignoreLocale = sync.OnceFunc(func() { twwidth.SetOptions(twwidth.Options{}) })

func newTableWriter(w io.Writer, columns []string) *tablewriter.Table {
	ignoreLocale()
	alignment := make([]tw.Align, len(columns))
	for i, title := range columns {
		alignment[i] = tw.AlignLeft
		if strings.HasPrefix(title, ">") {
			alignment[i] = tw.AlignRight
		}
	}
	return tablewriter.NewTable(w,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithPadding(tw.Padding{Right: columnGap, Overwrite: true}),
		tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
	)
}

// markdownTable is ours because tablewriter's escapes neither | nor <.
func (p *Printer) markdownTable(t Table) {
	line := func(cells []string) { p.Raw("| " + strings.Join(cells, " | ") + " |") }
	line(escape.All(t.Titles(), escape.Markdown))
	line(escape.All(t.Columns, func(title string) string {
		if strings.HasPrefix(title, ">") {
			return "--:"
		}
		return "---"
	}))
	for _, row := range t.Rows {
		line(escape.All(row, func(cell string) string { return markdown(strings.Join(strings.Fields(cell), " ")) }))
	}
}

// WriteCSV writes the titles and the rows.
func WriteCSV(w io.Writer, t Table) error {
	records := [][]string{escape.All(t.Titles(), escape.CSV)}
	for _, row := range t.Rows {
		records = append(records, escape.All(row, escape.CSV))
	}
	return csv.NewWriter(w).WriteAll(records)
}
