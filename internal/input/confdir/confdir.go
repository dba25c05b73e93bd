// Package confdir reads a configuration directory as one release does.
package confdir

import (
	"errors"
	"io/fs"
	"path/filepath"

	"caplint/capacity"
	"caplint/internal/input/confined"
	"caplint/internal/input/properties"
	"caplint/internal/input/sitefile"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// A Directory is what one directory holds of a configuration.
type Directory struct {
	Files capacity.Files
	// Workers counts the hosts in the workers file, or is 0.
	Workers int
	// Skipped are the other files there that bear on queues or containers.
	Skipped []capacity.SkippedFile
}

type reader struct {
	Directory
	dir     string
	tree    confined.FS
	release release.Release
	// entries is empty where the directory cannot be listed.
	entries []fs.DirEntry
}

// Read reads the directory. A file that is absent is taken from its template, if there is one.
func Read(dir string, tree confined.FS, r release.Release) (Directory, error) {
	d := reader{Directory: Directory{Files: capacity.Files{}}, dir: dir, tree: tree, release: r}
	d.entries, _ = tree.ReadDir(dir) // Hadoop needs no listing, so the site files are read without one too.
	for _, name := range sitefile.Names() {
		file, data, err := d.readOrTemplate(filepath.Join(dir, name))
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case errors.Is(err, fs.ErrPermission):
			return Directory{}, confined.PathError(file, err)
		case err != nil:
			d.Files[name] = sitefile.Declined(file, err)
		case name == capacity.SparkDefaults:
			d.Files[name] = properties.ParseSparkDefaults(file, data)
			if properties.IsWide(data) {
				d.Skipped = append(d.Skipped, capacity.SkippedFile{File: file, Reason: properties.WhyWide})
			}
		default:
			d.Files[name] = xmlconf.Parse(file, data, d.xmlOptions(file, data))
		}
	}
	d.readAllocations()
	d.readMappingRules()
	for _, name := range sitefile.WorkerFiles(r) {
		if data, err := tree.Read(filepath.Join(dir, name)); err == nil {
			d.Workers = sitefile.CountHosts(xmlconf.DecodeText(name, data).Text)
			break
		}
	}
	d.listSkipped()
	return d.Directory, nil
}

func (d *reader) xmlOptions(file string, data []byte) xmlconf.Options {
	options := sitefile.XMLOptions(d.release, d.tree.Read)
	options.Template = sitefile.IsTemplate(file, string(data))
	return options
}

// readOrTemplate reads a file or, if there is none, the directory's template of it. It returns the path of what it read.
func (d *reader) readOrTemplate(file string) (string, []byte, error) {
	data, err := d.tree.Read(file)
	if !errors.Is(err, fs.ErrNotExist) {
		return file, data, err
	}
	name := filepath.Base(file)
	for _, e := range d.entries {
		if rendered, _ := sitefile.CutTemplateSuffix(e.Name()); e.IsDir() || rendered != name && sitefile.OfTemplate(e.Name()) != name {
			continue
		}
		template := filepath.Join(d.dir, e.Name())
		data, err := d.tree.Read(template)
		if err != nil || filepath.Ext(template) != sitefile.SampleSuffix || sitefile.HasTags(string(data)) {
			return template, data, err
		}
	}
	return file, nil, err
}
