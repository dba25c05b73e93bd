package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/render/view"
)

func newConfigCommand() *cobra.Command {
	var flags clusterFlags
	var output outputFlags
	var keys []string
	var process string
	var names []string
	for _, p := range capacity.Processes() {
		names = append(names, string(p))
	}
	cmd := &cobra.Command{
		Use:   "config [PATH]",
		Short: "Show effective values, and which line set each",
		Long: `Show effective values, and which line set each.

Each Hadoop process loads the files in its own order, so one key can have several values.
A key is shown as the process that uses it sees it, unless --process names another.`,
		Example: `  caplint config /etc/hadoop/conf
  caplint config . --key yarn.scheduler.minimum-allocation-mb --key mapreduce.map.memory.mb
  caplint config . --process client --env HEAP=2048`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if process != "" && !slices.Contains(names, process) {
				return fmt.Errorf("--process %q: use %s", process, strings.Join(names, ", "))
			}
			c, err := flags.loadOne(cmd, args)
			if err != nil {
				return err
			}
			answer := view.Config{Subject: c.Subject}
			if c.Model.Loads {
				answer.Values = effectiveValues(c.Model, keys, capacity.Process(process))
			}
			if err := output.write(cmd, answer); err != nil {
				return err
			}
			return badAnswerIf(c.wontRun())
		},
	}
	cmd.Flags().StringArrayVar(&keys, "key", nil, "show this `KEY`, set or not (repeatable; default: all that are set)")
	cmd.Flags().StringVar(&process, "process", "", "show what one `PROCESS` sees: "+strings.Join(names, ", "))
	complete(cmd, "process", names...)
	flags.register(cmd)
	output.register(cmd)
	return cmd
}

// effectiveValues returns the keys, or all that are set, as the given process or else each key's own sees them.
func effectiveValues(m *capacity.Model, keys []string, only capacity.Process) []view.Value {
	candidates := capacity.Processes()
	if only != "" {
		candidates = []capacity.Process{only}
	}
	if len(keys) == 0 {
		for _, p := range candidates {
			keys = append(keys, m.Conf(p).Keys()...)
		}
		slices.Sort(keys)
		keys = slices.Compact(keys)
	}
	values := make([]view.Value, len(keys))
	for i, key := range keys {
		process := only
		if process == "" {
			process = processOf(m, key)
		}
		value := view.Value{Key: key, Process: process, Setting: m.Conf(process).Get(key)}
		for _, p := range candidates {
			if s := m.Conf(p).Get(key); s.IsSet() && s.Value != value.Setting.Value {
				value.Elsewhere = append(value.Elsewhere, view.Value{Key: key, Process: p, Setting: s})
			}
		}
		values[i] = value
	}
	return values
}

// processOf picks the process that uses a key, or for a key of no known family the first that has it.
func processOf(m *capacity.Model, key string) capacity.Process {
	switch capacity.UsualFile(key) {
	case capacity.CapacityScheduler:
		return capacity.QueueScheduler
	case capacity.MapredSite:
		return capacity.JobClient
	case capacity.TezSite:
		return capacity.TezClient
	case capacity.YarnSite, capacity.ResourceTypes:
		if strings.HasPrefix(key, "yarn.nodemanager.") {
			return capacity.NodeManager
		}
		if m.Conf(capacity.ResourceManager).Get(key).Exists() {
			return capacity.ResourceManager
		}
	}
	for _, p := range capacity.Processes() {
		if m.Conf(p).Get(key).IsSet() {
			return p
		}
	}
	return capacity.ResourceManager
}
