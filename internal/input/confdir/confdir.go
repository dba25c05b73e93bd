// Package confdir reads a configuration directory as one release does.
package confdir

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/confined"
	"caplint/internal/input/properties"
	"caplint/internal/input/sitefile"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// ErrNoConfig is wrapped by the error for a directory with none of Hadoop's files.
var ErrNoConfig = errors.New("no Hadoop configuration here")

// Read returns the directory's documents, and the number of hosts in its workers file, or 0.
// An error of read that wraps fs.ErrNotExist means that there is no such file.
func Read(dir string, read func(string) ([]byte, error), r release.Release) (files capacity.Files, workers int, err error) {
	files = capacity.Files{}
	options := sitefile.XMLOptions(r, read)
	for _, name := range sitefile.Names() {
		file := filepath.Join(dir, name)
		data, err := read(file)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case errors.Is(err, fs.ErrPermission):
			return nil, 0, confined.PathError(file, err)
		case err != nil:
			files[name] = sitefile.Declined(file, err)
		case name == capacity.SparkDefaults:
			files[name] = properties.ParseSparkDefaults(file, data)
		default:
			files[name] = xmlconf.Parse(file, data, options)
		}
	}
	if allocations := loadAllocations(dir, read, sitefile.AllocationFile(files), options); allocations != nil {
		files[capacity.FairAllocations] = allocations
	}
	if len(files) == 0 {
		return nil, 0, fmt.Errorf("%s: %w: looked for %s", dir, ErrNoConfig, strings.Join(sitefile.Names(), ", "))
	}
	if rules := loadNamed(dir, read, sitefile.MappingRulesFile(files), asText); rules != nil {
		files[capacity.MappingRulesJSON] = rules
	}
	for _, name := range sitefile.WorkerFiles(r) {
		if data, err := read(filepath.Join(dir, name)); err == nil {
			workers = sitefile.CountHosts(xmlconf.DecodeText(name, data).Text)
			break
		}
	}
	return files, workers, nil
}

func loadAllocations(dir string, read func(string) ([]byte, error), named string, options xmlconf.Options) *xmlconf.Document {
	d := loadNamed(dir, read, cmp.Or(named, capacity.FairAllocations), func(file string, data []byte) *xmlconf.Document {
		return xmlconf.ParseElements(file, data, options)
	})
	if d == nil && named != "" {
		return sitefile.Absent(named)
	}
	return d
}

func asText(file string, data []byte) *xmlconf.Document {
	return &xmlconf.Document{Source: xmlconf.DecodeText(file, data)}
}

// loadNamed reads a file that a property names. A relative path starts at the directory, which is on the class path.
// An absolute one is on the ResourceManager's host, so the file is looked for beside the site files first.
func loadNamed(
	dir string, read func(string) ([]byte, error), named string, parse func(string, []byte) *xmlconf.Document,
) *xmlconf.Document {
	if named == "" {
		return nil
	}
	beside, asNamed := filepath.Join(dir, path.Base(named)), filepath.FromSlash(named)
	places := []string{beside, asNamed}
	if filepath.IsLocal(asNamed) {
		places = slices.Compact([]string{filepath.Join(dir, asNamed), beside})
	}
	for _, file := range places {
		data, err := read(file)
		switch {
		case err == nil:
			return parse(file, data)
		case file == beside && !errors.Is(err, fs.ErrNotExist):
			return sitefile.Declined(file, err)
		}
	}
	return nil
}
