package confdir

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"caplint/capacity"
	"caplint/internal/input/sitefile"
	"caplint/xmlconf"
)

func (d *reader) readAllocations() {
	named := sitefile.AllocationFile(d.Files)
	document := d.readNamed(cmp.Or(named, capacity.FairAllocations), func(file string, data []byte) *xmlconf.Document {
		return xmlconf.ParseElements(file, data, d.xmlOptions(file, data))
	})
	switch {
	case document != nil:
		d.Files[capacity.FairAllocations] = document
	case named != "":
		d.Files[capacity.FairAllocations] = sitefile.Absent(named)
	}
}

func (d *reader) readMappingRules() {
	named := sitefile.MappingRulesFile(d.Files)
	if named == "" {
		return
	}
	document := d.readNamed(named, func(file string, data []byte) *xmlconf.Document {
		if sitefile.IsTemplate(file, string(data)) {
			return nil
		}
		return &xmlconf.Document{Source: xmlconf.DecodeText(file, data)}
	})
	if document != nil {
		d.Files[capacity.MappingRulesJSON] = document
	}
}

// readNamed reads a file that a property names. A relative path starts at the directory, which is on the class path.
// An absolute one is on the ResourceManager's host, so the file is looked for beside the site files first.
func (d *reader) readNamed(named string, parse func(file string, data []byte) *xmlconf.Document) *xmlconf.Document {
	beside, asNamed := filepath.Join(d.dir, path.Base(named)), filepath.FromSlash(named)
	places := []string{beside, asNamed}
	if filepath.IsLocal(asNamed) {
		places = slices.Compact([]string{filepath.Join(d.dir, asNamed), beside})
	}
	for _, place := range places {
		file, data, err := d.readOrTemplate(place)
		switch {
		case err == nil:
			return parse(file, data)
		case place == beside && !errors.Is(err, fs.ErrNotExist):
			return sitefile.Declined(file, err)
		}
	}
	return nil
}
