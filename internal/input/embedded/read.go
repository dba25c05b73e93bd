package embedded

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/properties"
	"caplint/internal/input/sitefile"
	"caplint/internal/input/syntax"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// Contents are what a config comes to for one release.
type Contents struct {
	Files capacity.Files
	// Workers counts the hosts in the workers file, or is 0.
	Workers int
	// Nodes are the groups of workers, if the file describes them.
	Nodes   []capacity.Nodes
	Skipped []capacity.SkippedFile
}

// Read returns the documents as the release reads them.
func (c *Config) Read(r release.Release) Contents {
	contents := Contents{Files: c.copyDocuments()}
	for _, d := range contents.Files {
		c.file.unmask(d, nil)
	}
	c.readTexts(&contents, r)
	c.markUnseen(contents.Files)
	c.applyGroups(&contents)
	return contents
}

// copyDocuments lets each reading change its own.
func (c *Config) copyDocuments() capacity.Files {
	files := capacity.Files{}
	for name, d := range c.documents {
		own := *d
		own.Properties, own.Problems, own.Placeholders = slices.Clone(d.Properties), slices.Clone(d.Problems), slices.Clone(d.Placeholders)
		files[name] = &own
	}
	return files
}

// readTexts parses the files that are given as text.
func (c *Config) readTexts(contents *Contents, r release.Release) {
	files := contents.Files
	options := sitefile.XMLOptions(r, nil)
	options.Embedded = map[string]*xmlconf.Source{}
	for name, n := range c.texts {
		options.Embedded[name] = xmlconf.Embed(c.source, name, strings.TrimPrefix(n.Text, "\ufeff"), offsetsAfterBOM(n, c.source))
		if reason := sitefile.WhyUnread(name); reason != "" {
			contents.Skipped = append(contents.Skipped, capacity.SkippedFile{File: c.source.Path + "#" + name, Reason: reason})
		}
	}
	slices.SortFunc(contents.Skipped, func(a, b capacity.SkippedFile) int { return cmp.Compare(a.File, b.File) })
	for _, name := range sitefile.Names() {
		switch n := c.texts[name]; {
		case n == nil:
			continue
		case name == capacity.SparkDefaults:
			files[name] = properties.ParseEmbedded(c.source, n.Text, n.SourceOffsets(c.source))
		default:
			files[name] = xmlconf.ParseEmbedded(options.Embedded[name], options)
		}
		c.file.unmask(files[name], c.texts[name])
	}
	named := sitefile.AllocationFile(files)
	if name := path.Base(cmp.Or(named, c.allocations)); c.texts[name] != nil {
		files[capacity.FairAllocations] = xmlconf.ParseEmbeddedElements(options.Embedded[name], options)
		c.file.unmask(files[capacity.FairAllocations], c.texts[name])
	} else if named != "" {
		files[capacity.FairAllocations] = sitefile.Absent(named)
	}
	if c.file.Template != nil {
		return // The rules and the hosts may be a template's, and cannot be unknown in part.
	}
	if name := path.Base(sitefile.MappingRulesFile(files)); c.texts[name] != nil {
		rules := &xmlconf.Source{Path: c.source.Path + "#" + name, Text: c.texts[name].Text}
		files[capacity.MappingRulesJSON] = &xmlconf.Document{Source: rules}
	}
	for _, name := range slices.Backward(sitefile.WorkerFiles(r)) {
		if n := c.texts[name]; n != nil {
			contents.Workers = sitefile.CountHosts(n.Text)
		}
	}
}

// offsetsAfterBOM is Node.SourceOffsets for the text that follows any byte order mark.
func offsetsAfterBOM(n *syntax.Node, source *xmlconf.Source) func(int) int {
	place, skipped := n.SourceOffsets(source), len(n.Text)-len(strings.TrimPrefix(n.Text, "\ufeff"))
	return func(offset int) int { return place(offset + skipped) }
}
