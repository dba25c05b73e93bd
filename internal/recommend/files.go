package recommend

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"caplint/capacity"
	"caplint/internal/atomicfile"
	"caplint/internal/input"
	"caplint/xmlconf"
)

// A File is one of a Plan's configuration files.
type File struct {
	Name     string
	Settings []Setting
}

// Files groups the settings by file.
func (p *Plan) Files() []File {
	var files []File
	for _, name := range []string{capacity.YarnSite, capacity.MapredSite, capacity.CapacityScheduler, capacity.SparkDefaults} {
		file := File{Name: name}
		for _, s := range p.Settings {
			if s.File == name {
				file.Settings = append(file.Settings, s)
			}
		}
		if len(file.Settings) > 0 {
			files = append(files, file)
		}
	}
	return files
}

func (f File) bytes() []byte {
	if f.Name == capacity.SparkDefaults {
		var text strings.Builder
		for _, s := range f.Settings {
			fmt.Fprintf(&text, "# %s\n%s %s\n", s.Why, s.Key, s.Value)
		}
		return []byte(text.String())
	}
	pairs := make([]xmlconf.Pair, len(f.Settings))
	for i, s := range f.Settings {
		pairs[i] = xmlconf.Pair{Name: s.Key, Value: s.Value, Comment: s.Why}
	}
	return xmlconf.NewFile(pairs...)
}

// Resolve reads the plan's files back, as if they stood in dir, and returns what Hadoop makes of them.
func (p *Plan) Resolve(dir string) (*capacity.Model, error) {
	files := p.Files()
	config, err := input.LoadFrom(dir, func(path string) ([]byte, error) {
		for _, f := range files {
			if f.Name == filepath.Base(path) {
				return f.bytes(), nil
			}
		}
		return nil, fs.ErrNotExist
	}, input.Options{Release: p.Release})
	if err != nil {
		return nil, err
	}
	nodes := []capacity.Nodes{{Count: max(p.Hardware.Nodes, 1)}}
	return capacity.Resolve(capacity.Input{Release: p.Release, Files: config.Files, Nodes: nodes})
}

// Write writes the plan's files into dir, and returns their paths. Unless replace is set, it writes none if one exists.
func (p *Plan) Write(dir string, replace bool) (paths []string, err error) {
	var files []atomicfile.File
	for _, f := range p.Files() {
		files = append(files, atomicfile.Bytes(f.Name, f.bytes()))
	}
	return atomicfile.WriteDir(dir, replace, files...)
}
