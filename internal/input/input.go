// Package input reads what a path names as configurations: it picks the reader by the content, and the release.
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/confdir"
	"caplint/internal/input/confined"
	"caplint/internal/input/discovery"
	"caplint/internal/input/nodelist"
	"caplint/internal/input/sitefile"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// Options control how configurations are read.
type Options struct {
	// Release decides which of Hadoop's XML readers is mirrored. Empty picks the default for what is found.
	Release string
	// IncludeRoot is the directory within which includes, entities and symlinks may be read,
	// beside the configuration's own.
	IncludeRoot string
	// LinkRoot is the directory within which a link may lead to a file of its own name.
	LinkRoot string
	// Stdin is read for the path "-".
	Stdin io.Reader
	// Inventory is an Ansible inventory, as a file or a directory. Empty takes each one that is found.
	Inventory string
	// Vars are template variables and facts, which beat every file. Each value is YAML text.
	Vars map[string]string
	// With are further directories and files, from which Load takes what the configuration lacks.
	With []string
	// FS is read in place of the disk, if it is set.
	FS confined.FS

	// edited holds the contents that stand in for files, by clean path.
	edited map[string][]byte
	// place is what a search found, if that is being read.
	place discovery.Place
}

// ErrNoConfig is wrapped by the error for a path that holds no configuration.
var ErrNoConfig = errors.New("no Hadoop configuration here")

// Defaults returns the configuration that has no files.
func Defaults(options Options) (Config, error) {
	return forRelease(options, func(release.Release) (Config, error) {
		note := "There are no config files here, so Hadoop's defaults are used. Name a config directory, or change a setting with -D."
		empty := &xmlconf.Document{Source: &xmlconf.Source{}, Partial: true, Notes: []string{note}}
		return Config{Path: "Hadoop's defaults", Files: capacity.Files{capacity.CapacityScheduler: empty}}, nil
	})
}

// Load reads a directory, the directory of a site file, another file or "-". A file may hold several
// configurations. A malformed file is a Problem in its document, not an error.
func Load(path string, options Options) ([]Config, error) {
	configs, err := load(path, options)
	if err != nil {
		return nil, err
	}
	if len(configs[0].Files) == 0 {
		return nil, NoConfigError(path, configs[0].Skipped)
	}
	for _, other := range options.With {
		parts, err := load(other, options)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if len(parts) == 1 {
			configs[0].absorb(parts[0])
		}
	}
	for i := range configs {
		configs[i] = configs[i].completed()
	}
	return configs, nil
}

// NoConfigError says that nothing at the path could be read, and why if any files were skipped.
func NoConfigError(path string, skipped []capacity.SkippedFile) error {
	var why strings.Builder
	for _, s := range skipped {
		fmt.Fprintf(&why, "\nNot read: %s: %s.", s.File, s.Reason)
	}
	return fmt.Errorf("%s: %w: looked for yarn-site.xml, mapred-site.xml, capacity-scheduler.xml and the like, "+
		"their templates, and files that embed them%s", path, ErrNoConfig, &why)
}

// LoadPlace reads what a search found, for Join. A place that turns out to hold nothing is an error only if it is required.
func LoadPlace(place discovery.Place, options Options) (configs []Config, err error) {
	options.LinkRoot, options.place = place.Top, place
	if place.Ansible {
		configs, err = LoadAnsible(place.Path, options)
	} else {
		configs, err = load(place.Path, options)
	}
	if err != nil && (place.Below != "" || errors.Is(err, ErrNoConfig) && !place.Required) {
		return nil, nil
	}
	if len(configs) == 1 && configs[0].doubtful && !place.Required {
		return nil, nil
	}
	for i := range configs {
		configs[i].place, configs[i].below, configs[i].LinkRoot = place.Path, place.Below, place.Top
		if place.Ansible {
			configs[i].shape = whole
		}
	}
	return configs, err
}

// load returns at least one config. One with no Files has only Skipped.
func load(path string, options Options) (configs []Config, err error) {
	if path != "-" && options.FS == nil {
		if _, err := os.Lstat(path); err != nil {
			return nil, confined.PathError(path, err)
		}
	}
	switch {
	case path != "-" && confined.IsDir(path):
		configs, err = loadDirectory(path, options)
	case path != "-" && discovery.StandsForDirectory(path):
		path = filepath.Dir(path)
		configs, err = loadDirectory(path, options)
	default:
		configs, err = loadFile(path, options)
	}
	for i := range configs {
		configs[i].place = path
	}
	return configs, err
}

func loadDirectory(dir string, options Options) ([]Config, error) {
	tree := options.FS
	if tree == nil {
		disk, err := confined.New(dir, options.IncludeRoot)
		if err != nil {
			return nil, err
		}
		disk.FollowLinksWithin(options.LinkRoot)
		tree = editedFS{disk, options.edited}
	}
	config, err := forRelease(options, func(r release.Release) (Config, error) {
		d, err := confdir.Read(dir, tree, r)
		c := Config{Path: dir, Files: d.Files, Workers: d.Workers, Skipped: d.Skipped, isDirectory: true}
		if slices.ContainsFunc(sitefile.Names(), func(name string) bool { return d.Files[name] != nil && d.Files[name].Template }) {
			c.shape = piece
		}
		return c, err
	})
	if err != nil {
		return nil, err
	}
	return []Config{config}, nil
}

// LoadFrom reads a configuration directory through read, which is given dir joined with a file's name.
// An error of read that wraps fs.ErrNotExist means that there is no such file.
func LoadFrom(dir string, read func(path string) ([]byte, error), options Options) (Config, error) {
	options.FS = unlistedFS(read)
	configs, err := loadDirectory(dir, options)
	switch {
	case err != nil:
		return Config{}, err
	case len(configs[0].Files) == 0:
		return Config{}, NoConfigError(dir, nil)
	}
	return configs[0].completed(), nil
}

// LoadEdited reads a configuration directory as it would be if the files in edited, by clean path, were written.
func LoadEdited(dir string, edited map[string][]byte, options Options) (Config, error) {
	options.edited = edited
	configs, err := Load(dir, options)
	if err != nil {
		return Config{}, err
	}
	return configs[0], nil
}

type editedFS struct {
	confined.FS
	edited map[string][]byte
}

func (e editedFS) Read(path string) ([]byte, error) {
	if data, ok := e.edited[filepath.Clean(path)]; ok {
		return data, nil
	}
	return e.FS.Read(path)
}

type unlistedFS func(path string) ([]byte, error)

func (read unlistedFS) Read(path string) ([]byte, error) { return read(path) }

func (unlistedFS) ReadDir(string) ([]fs.DirEntry, error) { return nil, errors.ErrUnsupported }

// LoadNodes reads the node groups in a saved reply of /ws/v1/cluster/nodes.
func LoadNodes(path string, options Options) ([]capacity.Nodes, error) {
	source, err := readText(path, options)
	if err != nil {
		return nil, err
	}
	return nodelist.Parse(source)
}
