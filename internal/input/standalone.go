package input

import (
	"path/filepath"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/sitefile"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// assignToSiteFiles decides which site file a document is, when it came on standard input or under another name.
// A daemon's dump of all its settings, or a mixture, is divided among the files.
func assignToSiteFiles(d *xmlconf.Document, r release.Release) capacity.Files {
	if file := sitefile.OfName(filepath.Base(d.Source.Path)); file != "" && !isDump(d) {
		return capacity.Files{file: d}
	}
	counts, most := map[string]int{}, capacity.YarnSite
	for i := range d.Properties {
		file := capacity.UsualFile(d.Properties[i].Name)
		counts[file]++
		if counts[file] > counts[most] {
			most = file
		}
	}
	holdsQueues := most != capacity.CapacityScheduler && counts[capacity.CapacityScheduler] > 0
	if d.Failure() != nil || !isDump(d) && !holdsQueues && 2*counts[most] >= len(d.Properties) {
		return capacity.Files{most: d}
	}
	rest := *d
	rest.Properties, rest.Editable = nil, false
	files := capacity.Files{most: &rest}
	dropsDefaults := hasDefaults(d)
	for _, p := range d.Properties {
		file := sitefile.OfDumpedKey(p.Name, sourceOf(&p))
		if file == "" || dropsDefaults && isDefault(&p, r) {
			continue
		}
		if files[file] == nil {
			files[file] = &xmlconf.Document{Source: d.Source}
		}
		files[file].Properties = append(files[file].Properties, p)
	}
	return files
}

// isDump reports whether the document is a reply of /conf, which names Hadoop's defaults files as sources.
func isDump(d *xmlconf.Document) bool {
	return strings.Contains(d.Source.Text, "-default.xml</source>")
}

// hasDefaults tells a dump with no sources by its size, since no one writes hundreds of settings in one file.
func hasDefaults(d *xmlconf.Document) bool {
	counts := map[string]int{}
	for i := range d.Properties {
		counts[capacity.UsualFile(d.Properties[i].Name)]++
	}
	return len(d.Properties)-counts[capacity.CapacityScheduler] > 300 && counts[capacity.CoreSite] > 0 &&
		sitefile.OfName(filepath.Base(d.Source.Path)) == ""
}

// sourceOf returns the text of a property's last <source>.
func sourceOf(p *xmlconf.Property) string {
	text := p.Span.Content()
	start := strings.LastIndex(text, "<source>")
	if start < 0 {
		return ""
	}
	source, _, _ := strings.Cut(text[start+len("<source>"):], "<")
	return source
}

func isDefault(p *xmlconf.Property, r release.Release) bool {
	for d := range r.Defaults(p.Name) {
		if d.Key == p.Name && d.Value == p.Value {
			return true
		}
	}
	return false
}
