package convert

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/edit"
	"caplint/internal/input"
	"caplint/xmlconf"
)

// write makes the new directory's files, and resolves them as caplint would if they were on disk.
func (c *converter) write(source Source, out string) (Result, error) {
	files, err := c.editedFiles(source)
	if err != nil {
		files = c.rewrittenFiles(source)
	}
	pairs := slices.Clone(c.pairs)
	for _, q := range c.queues {
		pairs = append(pairs, q.pairs...)
	}
	files[capacity.CapacityScheduler] = xmlconf.NewFile(pairs...)
	if d := c.fair.Input.Files[capacity.FairAllocations]; d != nil {
		delete(files, filepath.Base(d.Source.Path))
	}
	config, err := input.LoadFrom(out, func(path string) ([]byte, error) {
		if name, err := filepath.Rel(out, path); err == nil && len(files[name]) > 0 {
			return files[name], nil
		}
		return nil, fs.ErrNotExist
	}, input.Options{Release: c.target.String()})
	if err != nil {
		return Result{}, err
	}
	in := c.fair.Input
	in.Release, in.Files, in.Skipped = config.Release, config.Files, config.Skipped
	m, err := capacity.Resolve(in)
	if err != nil {
		return Result{}, err
	}
	return Result{Files: files, Model: m}, errUnlessStarts(m)
}

func errUnlessStarts(m *capacity.Model) error {
	switch {
	case m.Starts == capacity.Yes && m.Cluster() != nil && m.Cluster().MemoryMB > 0:
		return nil
	case m.Starts == capacity.Yes:
		return errors.New("no node would join the result, as none holds one increment of an allocation")
	}
	for _, r := range m.Refusals {
		if r.Effect == capacity.StopsStart || r.Effect == capacity.StopsReading {
			return fmt.Errorf("the result would not start on Hadoop %s: %s [%s]", m.Release, r.Message, r.Code)
		}
	}
	return fmt.Errorf("whether the result starts on Hadoop %s is unknown", m.Release)
}

// editedFiles changes only the bytes concerned.
func (c *converter) editedFiles(source Source) (map[string][]byte, error) {
	if source.Dir == "" {
		return nil, errors.New("no directory")
	}
	plan, err := edit.NewPlanner(source.Dir, c.fair.Input.Files).Plan(c.site)
	if err != nil {
		return nil, err
	}
	edited, err := edit.Apply(plan)
	if err != nil {
		return nil, err
	}
	files := maps.Clone(source.Files)
	for path, data := range edited.After {
		name, err := filepath.Rel(source.Dir, path)
		if err != nil || !filepath.IsLocal(name) {
			return nil, errors.New("an included file lies outside")
		}
		files[name] = data
	}
	return files, nil
}

// rewrittenFiles writes each site file anew from its properties, for an input that cannot be edited.
func (c *converter) rewrittenFiles(source Source) map[string][]byte {
	changed, pairs := map[*xmlconf.Property]capacity.Change{}, map[string][]xmlconf.Pair{}
	for _, change := range c.site {
		changed[change.Setting.Property] = change
	}
	for name, d := range c.fair.Input.Files {
		for i := range d.Properties {
			p := &d.Properties[i]
			change, isChanged := changed[p]
			switch {
			case !isChanged && p.HasValue:
				pairs[name] = append(pairs[name], xmlconf.Pair{Name: p.Name, Value: p.Value})
			case isChanged && !change.Remove:
				pairs[name] = append(pairs[name], xmlconf.Pair{Name: p.Name, Value: change.Value})
			}
		}
	}
	for _, change := range c.site {
		if change.Setting.Property == nil {
			pairs[capacity.YarnSite] = append(pairs[capacity.YarnSite], xmlconf.Pair{Name: change.Setting.Key, Value: change.Value})
		}
	}
	files := map[string][]byte{}
	maps.Copy(files, source.Files)
	for name, list := range pairs {
		if name != capacity.SparkDefaults {
			files[name] = xmlconf.NewFile(list...)
		} else if files[name] == nil {
			files[name] = propertiesFile(list)
		}
	}
	return files
}

func propertiesFile(pairs []xmlconf.Pair) []byte {
	escape := strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`)
	var text []byte
	for _, p := range pairs {
		text = fmt.Appendf(text, "%s %s\n", p.Name, escape.Replace(p.Value))
	}
	return text
}
