package input

import (
	"caplint/internal/input/confined"
	"caplint/internal/input/helm"
	"caplint/internal/input/sitefile"
	"caplint/xmlconf"
)

// moveToChart points the output of helm template at the chart's own files, which are the ones to edit.
func moveToChart(configs []Config, source *xmlconf.Source, isPiped bool, options Options) {
	tree, err := confined.New(".", options.IncludeRoot)
	if err != nil {
		return
	}
	output := helm.Read(source, tree, isPiped)
	if output == nil {
		return
	}
	for _, c := range configs {
		for _, d := range c.Files {
			if len(d.Properties) > 0 {
				d.Source = output.Trace(d.Properties[0].NameSpan).Source
			}
			sitefile.MoveSpans(d, output.Trace)
		}
	}
}
