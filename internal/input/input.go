// Package input reads what a path names as configurations: it picks the reader by the content, and the release.
package input

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"caplint/capacity"
	"caplint/internal/input/confdir"
	"caplint/internal/input/confined"
	"caplint/internal/input/discovery"
	"caplint/internal/input/nodelist"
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
	// Stdin is read for the path "-".
	Stdin io.Reader
	// Inventory is an Ansible inventory, as a file or a directory. Empty takes each one that is found.
	Inventory string
	// Vars are template variables and facts, which beat every file. Each value is YAML text.
	Vars map[string]string
}

// A Config is one cluster's configuration.
type Config struct {
	// Path is the directory or file, as the user named it. Where a file holds several
	// configurations, # and the name of each follows.
	Path string
	// Release is Options.Release, or else the default; ReleaseWhy gives the reason for a default.
	Release, ReleaseWhy string
	// GuessedRelease is set where neither the options nor the files name the release.
	GuessedRelease bool
	Files          capacity.Files
	// Workers counts the hosts in the workers or slaves file, or is 0.
	Workers int
	// Nodes are the workers' groups, where the files describe them. They then stand for Workers.
	Nodes []capacity.Nodes
	// Covers are the files and directories that went into this config, so that what a search finds there is no config of its own.
	Covers []string
	// Inventory is the Ansible inventory that the config was rendered for, and Root the repository's directory.
	Root, Inventory string
	// Skipped are the files that bear on queues or containers, and were not read.
	Skipped []capacity.SkippedFile
}

// ErrNoConfig is wrapped by the error for a directory with none of Hadoop's files.
var ErrNoConfig = confdir.ErrNoConfig

// Defaults returns the configuration that has no files.
func Defaults(options Options) (Config, error) {
	return forRelease(options.Release, func(release.Release) (Config, error) {
		note := "There are no config files here, so Hadoop's defaults are used. Name a config directory, or change a setting with -D."
		empty := &xmlconf.Document{Source: &xmlconf.Source{}, Notes: []string{note}}
		return Config{Path: "Hadoop's defaults", Files: capacity.Files{capacity.CoreSite: empty}}, nil
	})
}

// Load reads a directory, the directory of a site file, another file or "-". A file may hold several
// configurations. A malformed file is a Problem in its document, not an error.
func Load(path string, options Options) ([]Config, error) {
	if path == "-" {
		return loadFile(path, options)
	}
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return nil, confined.PathError(path, err)
	case info.IsDir() || confined.IsDir(path):
	case discovery.StandsForDirectory(path):
		path = filepath.Dir(path)
	default:
		return loadFile(path, options)
	}
	reader, err := confined.New(path, options.IncludeRoot)
	if err != nil {
		return nil, err
	}
	config, err := LoadFrom(path, reader.Read, options)
	if err != nil {
		return nil, err
	}
	return []Config{config}, nil
}

// LoadFrom reads a configuration directory through read, which is given dir joined with a file's name.
// An error of read that wraps fs.ErrNotExist means that there is no such file.
func LoadFrom(dir string, read func(path string) ([]byte, error), options Options) (Config, error) {
	return forRelease(options.Release, func(r release.Release) (Config, error) {
		files, workers, err := confdir.Read(dir, read, r)
		return Config{Path: dir, Files: files, Workers: workers}, err
	})
}

// LoadEdited reads a configuration directory as it would be if the files in edited, by clean path, were written.
func LoadEdited(dir string, edited map[string][]byte, options Options) (Config, error) {
	reader, err := confined.New(dir, options.IncludeRoot)
	if err != nil {
		return Config{}, err
	}
	return LoadFrom(dir, func(path string) ([]byte, error) {
		if data, ok := edited[filepath.Clean(path)]; ok {
			return data, nil
		}
		return reader.Read(path)
	}, options)
}

// LoadNodes reads the node groups in a saved reply of /ws/v1/cluster/nodes.
func LoadNodes(path string, options Options) ([]capacity.Nodes, error) {
	name, data, _, err := confined.ReadNamed(path, options.IncludeRoot, options.Stdin)
	if errors.Is(err, confined.ErrLinkLeaves) {
		err = fmt.Errorf("it %w", err)
	}
	if err != nil {
		return nil, confined.PathError(name, err)
	}
	return nodelist.Parse(xmlconf.DecodeText(name, data))
}
