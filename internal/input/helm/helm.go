// Package helm traces the output of helm template back to the files of the chart.
package helm

import (
	"path"
	"path/filepath"
	"sort"
	"strings"

	"caplint/internal/input/confined"
	"caplint/internal/input/syntax"
	"caplint/xmlconf"
)

const sourceComment = "# Source: "

// Output is what helm template printed.
type Output struct {
	source    *xmlconf.Source
	tree      confined.FS
	isPiped   bool
	manifests []*manifest
	// charts holds the directory of each chart that has been looked for, or "".
	charts map[string]string
}

// A manifest is the text after one # Source: comment.
type manifest struct {
	template   string
	start, end int
	// origins is filled in when the manifest is first traced.
	origins []origin
}

// Read returns nil if the text has no # Source: comments. The charts are looked for in tree, from the working directory down.
func Read(source *xmlconf.Source, tree confined.FS, isPiped bool) *Output {
	if !strings.Contains(source.Text, sourceComment) {
		return nil
	}
	o := &Output{source: source, tree: tree, isPiped: isPiped, charts: map[string]string{}}
	at, last := 0, (*manifest)(nil)
	for line := range strings.Lines(source.Text) {
		if last != nil && strings.HasPrefix(line, "---") {
			last.end, last = at, nil
		}
		at += len(line)
		template, ok := strings.CutPrefix(strings.TrimSpace(line), sourceComment)
		if ok && last == nil && line[0] == '#' && filepath.IsLocal(template) && strings.Contains(path.Clean(template), "/templates/") {
			last = &manifest{template: path.Clean(template), start: at, end: len(source.Text)}
			o.manifests = append(o.manifests, last)
		}
	}
	return o
}

// Trace returns the place in the chart that wrote a span of the output.
func (o *Output) Trace(s xmlconf.Span) xmlconf.Span {
	i := sort.Search(len(o.manifests), func(i int) bool { return o.manifests[i].end > s.Start })
	if s.Source != o.source || i == len(o.manifests) || s.Start < o.manifests[i].start {
		return s
	}
	m := o.manifests[i]
	if m.origins == nil {
		m.origins = o.originsOf(m)
	}
	start, end := m.originAt(s.Start), m.originAt(max(s.End-1, s.Start))
	traced := xmlconf.Span{Source: start.line.Source, Start: start.offset(s.Start, start.line.Start), End: start.line.End}
	if last := end.offset(s.End, end.line.End); end.line.Source == traced.Source && last >= traced.Start {
		traced.End = last
	}
	return traced
}

func (m *manifest) originAt(offset int) origin {
	return m.origins[max(sort.Search(len(m.origins), func(i int) bool { return m.origins[i].start > offset })-1, 0)]
}

// originsOf reads the manifest's template. If the chart is not here, a saved output is the file to point at,
// and a piped one stands in for the template, which keeps the file's name right.
func (o *Output) originsOf(m *manifest) []origin {
	output := xmlconf.Span{Source: o.source, Start: m.start, End: m.end}
	chart, within, _ := strings.Cut(m.template, "/")
	if _, looked := o.charts[chart]; !looked {
		o.charts[chart] = o.findChart(chart)
	}
	if dir := o.charts[chart]; dir != "" {
		if template := o.read(filepath.Join(dir, within)); template != nil {
			return align(output, template, o.read(filepath.Join(dir, "values.yaml")))
		}
	}
	if !o.isPiped {
		return []origin{{start: m.start, line: output, literal: m.end - m.start}}
	}
	standIn := &xmlconf.Source{Path: m.template, Text: output.Content()}
	return []origin{{start: m.start, line: xmlconf.Span{Source: standIn, End: len(standIn.Text)}, literal: len(standIn.Text)}}
}

func (o *Output) read(file string) *xmlconf.Source {
	data, err := o.tree.Read(file)
	if err != nil {
		return nil
	}
	return xmlconf.DecodeText(file, data)
}

// findChart returns the directory, nearest the working one, whose Chart.yaml has the name.
func (o *Output) findChart(name string) string {
	const maxDirectories = 2000
	dirs := []string{"."}
	for i := 0; i < min(len(dirs), maxDirectories); i++ {
		entries, _ := o.tree.ReadDir(dirs[i]) // What cannot be listed holds no chart.
		for _, e := range entries {
			file := filepath.Join(dirs[i], e.Name())
			if e.IsDir() && !strings.HasPrefix(e.Name(), ".") && e.Name() != "node_modules" {
				dirs = append(dirs, file)
			} else if e.Name() == "Chart.yaml" && o.chartName(file) == name {
				return dirs[i]
			}
		}
	}
	return ""
}

func (o *Output) chartName(file string) string {
	if source := o.read(file); source != nil {
		if roots, _ := syntax.ParseYAML(source); len(roots) > 0 && len(roots[0].Items) > 0 {
			return roots[0].Items[0].TextOf("name")
		}
	}
	return ""
}
