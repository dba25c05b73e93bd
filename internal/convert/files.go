package convert

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"caplint/capacity"
	"caplint/internal/edit"
	"caplint/internal/input"
	"caplint/xmlconf"
)

// write adds the queues to the site files, and resolves them all as caplint would if they were on disk.
func (c *converter) write(site map[string][]byte, out string) (Result, error) {
	files := maps.Clone(site)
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
	case m.Starts == capacity.Yes && m.Scheduler != capacity.SchedulerCapacity:
		return errors.New("the result would not use the Capacity Scheduler, as the files name the scheduler's class more than once")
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

// siteFiles returns the new directory's files, but for the queues.
func (c *converter) siteFiles(source Source) map[string][]byte {
	c.site = edit.WithRepeats(c.site)
	if source.Dir == "" {
		return c.rewrittenFiles(source)
	}
	files, err := c.editedFiles(source)
	if err != nil {
		c.note("The site files are written anew, with what they include and without their comments: %v.", err)
		return c.rewrittenFiles(source)
	}
	return files
}

// editedFiles changes only the bytes concerned.
func (c *converter) editedFiles(source Source) (map[string][]byte, error) {
	for _, d := range c.fair.Input.Files {
		for _, p := range d.Properties {
			if from := p.Span.Source; from != d.Source && filepath.Dir(from.Path) != filepath.Clean(source.Dir) {
				return nil, errors.New("an included file lies in another directory")
			}
		}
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
		files[filepath.Base(path)] = data
	}
	return files, nil
}
