package input

import (
	"errors"
	"fmt"

	"caplint/capacity"
	"caplint/internal/input/confined"
	"caplint/internal/input/joblist"
	"caplint/internal/input/schedulerinfo"
	"caplint/xmlconf"
)

// LoadJobs reads a YAML file of jobs.
func LoadJobs(path string, options Options) (joblist.List, error) {
	source, err := readText(path, options)
	if err != nil {
		return joblist.List{}, err
	}
	return joblist.Parse(source)
}

// LoadState reads what the queues hold from a saved reply of /ws/v1/cluster/scheduler.
func LoadState(path string, options Options) (*capacity.State, error) {
	source, err := readText(path, options)
	if err != nil {
		return nil, err
	}
	return schedulerinfo.Parse(source)
}

// readText reads a file that a flag names.
func readText(path string, options Options) (*xmlconf.Source, error) {
	name, data, _, err := confined.ReadNamed(path, options.IncludeRoot, options.Stdin)
	if errors.Is(err, confined.ErrLinkLeaves) {
		err = fmt.Errorf("it %w", err)
	}
	if err != nil {
		return nil, confined.PathError(name, err)
	}
	return xmlconf.DecodeText(name, data), nil
}
