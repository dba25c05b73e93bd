package helm

import (
	"testing"

	"caplint/xmlconf"
)

// Whatever the two texts, each offset of the output has a place within a line of the chart.
func FuzzAlign(f *testing.F) {
	f.Add("a:\n  <name>k</name>\n  <value>1</value>\n",
		"a:\n{{- range .x }}\n <name>{{ . }}</name>\n<value>{{ . }}</value>\n{{ end }}", "k: 1")
	f.Add("x\nx\ny", "", "")
	f.Fuzz(func(t *testing.T, output, template, values string) {
		source := &xmlconf.Source{Text: output}
		m := &manifest{end: len(output)}
		m.origins = align(xmlconf.Span{Source: source, End: len(output)}, &xmlconf.Source{Text: template}, &xmlconf.Source{Text: values})
		o := Output{source: source, manifests: []*manifest{m}}
		for start := range len(output) {
			s := o.Trace(xmlconf.Span{Source: source, Start: start, End: min(start+7, len(output))})
			if s.Source == source || s.Start < 0 || s.Start > s.End || s.End > len(s.Source.Text) {
				t.Fatalf("offset %d is traced to %d-%d", start, s.Start, s.End)
			}
		}
	})
}
