// Package confdir reads a configuration directory as one release does.
package confdir

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/confined"
	"caplint/internal/input/properties"
	"caplint/internal/input/sitefile"
	"caplint/internal/release"
	"caplint/xmlconf"
)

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
	if len(files) == 0 {
		file := filepath.Join(dir, sitefile.FairScheduler)
		if _, err := read(file); err != nil {
			return nil, 0, fmt.Errorf("%s: no Hadoop configuration here: looked for %s", dir, strings.Join(sitefile.Names(), ", "))
		}
		files[sitefile.FairScheduler] = &xmlconf.Document{Source: &xmlconf.Source{Path: file}, Notes: []string{
			"There is no site file, so Hadoop's defaults apply. They do not select the Fair scheduler, so fair-scheduler.xml is not read.",
		}}
	}
	if rules := loadMappingRules(dir, read, files); rules != nil {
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

// loadMappingRules looks beside the site files first, since the path is one on the ResourceManager's host.
func loadMappingRules(dir string, read func(string) ([]byte, error), files capacity.Files) *xmlconf.Document {
	named := sitefile.MappingRulesFile(files)
	if named == "" {
		return nil
	}
	for _, file := range []string{filepath.Join(dir, path.Base(named)), filepath.FromSlash(named)} {
		data, err := read(file)
		if _, pastLimit := errors.AsType[*xmlconf.Problem](err); pastLimit {
			return sitefile.Declined(file, err)
		}
		if err == nil {
			return &xmlconf.Document{Source: xmlconf.DecodeText(file, data)}
		}
	}
	return nil
}
