package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"caplint/capacity"
	"caplint/internal/input"
	"caplint/internal/project"
	"caplint/internal/spell"
)

// nodeGroups takes the nodes from --nodes, else from the project's settings, else from the config itself.
func (f *clusterFlags) nodeGroups(config input.Config, settings *project.Settings) ([]capacity.Nodes, error) {
	reader := nodesReader{
		source:  cmp.Or(f.nodesFlag, "--nodes"),
		options: input.Options{Release: config.Release, IncludeRoot: f.includeRoot},
		locate:  func(path string) (string, error) { return path, nil },
	}
	specs := f.nodes
	if len(specs) == 0 {
		specs, reader.source = settings.Nodes.Value, settings.Nodes.File+": nodes"
		reader.locate = func(path string) (string, error) { return f.projectPath(settings, settings.Nodes.File, path) }
	}
	if len(specs) == 0 && len(config.Nodes) > 0 {
		return config.Nodes, nil
	}
	if len(specs) == 0 && config.Workers > 0 {
		return []capacity.Nodes{{Count: config.Workers}}, nil
	}
	var groups []capacity.Nodes
	for _, spec := range specs {
		more, err := reader.read(spec)
		if err != nil {
			return nil, fmt.Errorf("%s %q: %w", reader.source, spec, err)
		}
		groups = append(groups, more...)
	}
	return groups, nil
}

// projectPath resolves a path that a settings file names. Such a file may come with a stranger's
// pull request, so the path must stay within the project or --include-root.
func (f *clusterFlags) projectPath(settings *project.Settings, file, path string) (string, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(file), path)
	}
	for _, root := range []string{settings.Top(), f.includeRoot} {
		if _, within := project.Relative(realPath(root), realPath(path)); within && root != "" {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s lies outside %s; allow it with --include-root", path, realPath(settings.Top()))
}

// realPath is absolute, with the links resolved in as much of the path as exists.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(realPath(dir), filepath.Base(path))
	}
	return path
}

type nodesReader struct {
	source  string
	options input.Options
	locate  func(path string) (string, error)
}

func (r nodesReader) read(spec string) ([]capacity.Nodes, error) {
	if file, ok := strings.CutPrefix(spec, "@"); ok {
		path, err := r.locate(file)
		if err != nil {
			return nil, err
		}
		return input.LoadNodes(path, r.options)
	}
	items := strings.Split(spec, ",")
	var nodes capacity.Nodes
	var err error
	nodes.Count, err = strconv.Atoi(strings.TrimSpace(items[0]))
	if err != nil || nodes.Count < 1 {
		return nil, errors.New("expected a count of at least 1 first, as in 10,memory=64g,vcores=16")
	}
	given := map[string]bool{}
	for _, item := range items[1:] {
		key, value, ok := strings.Cut(item, "=")
		key, value = nodeKey(strings.TrimSpace(key)), strings.TrimSpace(value)
		if !ok || value == "" {
			return nil, fmt.Errorf("expected KEY=VALUE, not %q", item)
		}
		if given[key] {
			return nil, fmt.Errorf("%s is given twice", key)
		}
		given[key] = true
		if err := r.set(&nodes, key, value); err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
	}
	return []capacity.Nodes{nodes}, nil
}

func nodeKeys() []string {
	return []string{"memory", capacity.VCoresType, "label", "exclusive", "name", "conf"}
}

// nodeKey takes the fixed keys in any case. Any other is a resource type, whose case counts.
func nodeKey(typed string) string {
	switch lower := strings.ToLower(typed); {
	case lower == "cores":
		return capacity.VCoresType
	case lower == capacity.MemoryType:
		return "memory"
	case slices.Contains(nodeKeys(), lower):
		return lower
	}
	return typed
}

// meantNodeKey returns the fixed key or the resource type that key is a slip for, or "".
func meantNodeKey(key string, types []string) string {
	switch lower := strings.ToLower(key); {
	case slices.Contains([]string{"core", "cpu", "cpus", "vcpu", "vcpus", "cpu-vcores"}, lower):
		return capacity.VCoresType
	case lower == "ram" || strings.HasPrefix(lower, "mem"):
		return "memory"
	}
	return spell.Meant(key, slices.Values(append(nodeKeys(), types...)))
}

// checkNodeTypes refuses a key that is no resource type of the cluster's, and is near a key that would count.
func checkNodeTypes(m *capacity.Model) error {
	for _, nodes := range m.Input.Nodes {
		for _, key := range slices.Sorted(maps.Keys(nodes.Size.Other)) {
			if meant := meantNodeKey(key, m.Allocation.Types); meant != "" && !slices.Contains(m.Allocation.Types, key) {
				return fmt.Errorf("the nodes are given %s, which is no key and no resource type here; did you mean %s?", key, meant)
			}
		}
	}
	return nil
}

func (r nodesReader) set(nodes *capacity.Nodes, key, value string) (err error) {
	switch key {
	case "name":
		nodes.Name = value
	case "label":
		nodes.Label = value
	case "exclusive":
		value = strings.ToLower(value)
		if value != "true" && value != "false" {
			return errors.New("expected true or false")
		}
		nodes.NonExclusive = value == "false"
	case "conf":
		nodes.Files, err = r.workerFiles(value)
	case "memory":
		nodes.Size.MemoryMB, err = parseSize(value)
		if err == nil && nodes.Size.MemoryMB < 1 {
			err = errors.New("expected at least 1 MB")
		}
	default:
		amount, err := strconv.ParseInt(value, 10, 64)
		if meant := meantNodeKey(key, nil); err != nil && meant != "" && meant != key {
			return fmt.Errorf("no such key; did you mean %s?", meant)
		}
		if err != nil || amount < 0 || key == capacity.VCoresType && (amount == 0 || amount > math.MaxInt32) {
			return errors.New("expected memory, label, exclusive, name or conf, " +
				"or else vcores or a resource type with a whole number above 0")
		}
		nodes.Size = nodes.Size.With(key, amount)
	}
	return err
}

func (r nodesReader) workerFiles(path string) (capacity.Files, error) {
	path, err := r.locate(path)
	if err != nil {
		return nil, err
	}
	configs, err := input.Load(path, r.options)
	if err != nil {
		return nil, err
	}
	if len(configs) != 1 {
		return nil, fmt.Errorf("%s holds %d configs, not one", path, len(configs))
	}
	return configs[0].Files, nil
}
